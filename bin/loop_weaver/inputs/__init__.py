"""The only stage that knows file formats: it turns a samplesheet into checked samples."""
