// The plan lists the jobs of each step. A job has an id, and names by id the jobs that it needs.

// A channel of [job].
def jobsOf(plan, step) {
    plan.flatMap { content -> content.jobs[step].collect { job -> [job] } }
}

def byId(outputs) {
    outputs.map { job, output -> [job.id, output] }
}

// Add to each [job, ...] the list of what the jobs named in job.needs[kind] made, as soon as all of
// that is there. `made` holds [id, output]. The order is the plan's, so that it never varies.
def gather(entries, kind, made) {
    def waiting = entries
        .flatMap { entry ->
            def ids = entry[0].needs[kind]
            ids.withIndex().collect { id, place -> [id, groupKey(entry, ids.size()), place] }
        }
        .combine(made, by: 0)
        .map { _id, key, place, output -> [key, [place, output]] }
        .groupTuple()
        .map { key, found -> key.getGroupTarget() + [found.toSorted { one -> one[0] }.collect { one -> one[1] }] }
    entries.filter { entry -> !entry[0].needs[kind] }.map { entry -> entry + [[]] }.mix(waiting)
}

// gather() for each kind in `made`, a map from kind to channel, in that order.
def gatherAll(entries, made) {
    made.inject(entries) { soFar, source -> gather(soFar, source.key, source.value) }
}
