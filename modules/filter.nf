include { isSet ; options ; staged } from '../workflows/parameters'

process FILTER {
    ext stage: 'filter'

    input:
    path labelled, stageAs: 'labelled/*'
    path enzyme_dat, stageAs: 'enzyme-dat/*'
    val method

    output:
    path 'filter/filtered.tsv', emit: table
    path 'filter/filtered.fasta', emit: fasta
    path 'filter/{filter.json,dropped.tsv}', emit: summary
    eval 'enzyclass-filter --version', topic: versions

    script:
    def chosen = options(['taxon', 'min_length', 'max_length', 'max_identity', 'identity_over', 'aligner', 'folds', 'seed'])
    def classes = isSet('classes') ? '--classes ' + params.classes.toString().replace(',', ' ') : ''
    """
    enzyclass-filter labelled/* --out filter --method ${method} ${staged('enzyme-dat': enzyme_dat)} ${chosen} ${classes} \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir filter && touch filter/filtered.tsv filter/filtered.fasta filter/filter.json
    """
}
