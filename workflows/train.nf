include { DESCRIPTORS } from '../modules/descriptors'
include { EMBED } from '../modules/embed'
include { EVALUATE } from '../modules/evaluate'
include { FILTER } from '../modules/filter'
include { MOTIFS } from '../modules/motifs'
include { SPLIT } from '../modules/split'
include { TRAIN ; TRAIN as TRAIN_RUN } from '../modules/train'
include { encoderFolder ; given ; isSet } from './parameters'
include { PROFILES } from './profiles'

def chunksOf(split) {
    return split.flatMap { sample, _plan, paths ->
        (paths instanceof List ? paths : [paths]).collect { chunk -> [sample + [encoding: params.encoding, chunk: chunk.baseName], chunk] }
    }
}

// All of a channel's files as one list, in an order that lets `-resume` recognise it.
def gathered(paths) {
    return paths.flatten().unique().toSortedList { a, b -> a.name <=> b.name }.map { list -> [list] }
}

workflow TRAINING {
    def method = params.method ?: 'esm'
    def sample = [id: 'training']
    def extras = [given('enzyme_dat'), given('validation'), encoderFolder()]
    table = method == 'bayes' ? channel.value(given('input')[0]) : FILTER(given('input')[0], given('enzyme_dat'), method).table

    // TRAIN takes [run, table, profiles, secondary, descriptors, embeddings, finished runs].
    if (method == 'nto1') {
        chunks = chunksOf(SPLIT(FILTER.out.fasta.map { fasta -> [sample, fasta] }, [], method).chunks)
        features = PROFILES(chunks)
        profiles = gathered(features.map { row -> row[2] })
        secondary = gathered(features.map { row -> row[3] })
        study = table.combine(profiles).combine(secondary)
        def runs = (params.folds ?: 10).toString().toInteger() * (params.repeats ?: 3).toString().toInteger()
        TRAIN_RUN(channel.of(1..runs).combine(study).map { row -> row + [[], [], []] }, extras)
        TRAIN(study.combine(gathered(TRAIN_RUN.out.run)).map { row -> [0] + row[0..2] + [[], [], row[3]] }, extras)
        MOTIFS(TRAIN.out.model.combine(profiles).combine(secondary))
    }
    else if (method == 'esm') {
        embeddings = channel.of([given('embeddings')])
        if (!isSet('embeddings')) {
            chunks = chunksOf(SPLIT(FILTER.out.fasta.map { fasta -> [sample, fasta] }, [], method).chunks)
            embeddings = gathered(EMBED(chunks, encoderFolder()).embeddings)
        }
        TRAIN(table.combine(embeddings).map { labelled, vectors -> [0, labelled, [], [], [], vectors, []] }, extras)
    }
    else {
        descriptors = channel.of([given('descriptors')])
        if (!isSet('descriptors')) {
            chunks = chunksOf(SPLIT(channel.of([sample, given('structures')]), [], method).chunks)
            descriptors = gathered(DESCRIPTORS(chunks, given('profiles')).descriptors.map { _meta, path -> path })
        }
        TRAIN(table.combine(descriptors).map { labelled, described -> [0, labelled, [], [], described, [], []] }, extras)
    }
    // For the other methods, only training knows which rows were tested, and it scores them itself.
    if (method == 'nto1') {
        EVALUATE(TRAIN.out.model.map { model -> model.resolve('cross_validation.tsv') }, table)
    }
}
