// Reading what a task wrote.
class Read {
    // The one of `paths` whose path ends in `ending`.
    static File file(paths, String ending) {
        def found = [paths].flatten().findAll { it.toString().endsWith(ending) }
        assert found.size() == 1
        new File(found[0].toString())
    }

    static List<Map> table(File file) {
        def lines = file.readLines().collect { it.split('\t', -1) as List }
        lines.tail().collect { cells -> [lines.head(), cells].transpose().collectEntries() }
    }

    static List<Map> models(path) {
        def zip = new java.util.zip.ZipFile(path.toString())
        new groovy.json.JsonSlurper().parse(zip.getInputStream(zip.getEntry('index.json'))).models
    }

    static int size(chrom) {
        new File('test_data/genome.chrom.sizes').readLines()*.split('\t').find { it[0] == chrom }[1] as int
    }

    // The index of a folder that one step hands to the next.
    static stored(folder) {
        new groovy.json.JsonSlurper().parse(file(new File(folder.toString()).listFiles(), '.json'))
    }
}
