include { staged } from '../workflows/parameters'

process FILTER {
    ext stage: 'filter'

    input:
    path labelled, stageAs: 'labelled/*'
    path enzyme_dat, stageAs: 'enzyme-dat/*'
    val options

    output:
    path 'filter/filtered.tsv', emit: table
    path 'filter/filtered.fasta', emit: fasta
    path 'filter/{filter.json,dropped.tsv}', emit: summary
    eval 'enzyclass-filter --version', topic: versions

    script:
    """
    enzyclass-filter labelled/* --out filter ${staged('enzyme-dat': enzyme_dat)} ${options} \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir filter && touch filter/filtered.tsv filter/filtered.fasta filter/filter.json
    """
}
