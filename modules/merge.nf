process MERGE {
    tag "${meta.id}"
    ext stage: 'merge'

    input:
    tuple val(meta), path(parts, stageAs: 'parts/*')

    output:
    tuple val(meta), path('{single,samples}/*/*'), emit: results
    eval 'enzyclass-merge --version', topic: versions

    script:
    """
    enzyclass-merge parts/* --out ${meta.alone ? 'single' : 'samples'}/${meta.id} \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir -p single/stub && touch single/stub/predictions.tsv single/stub/report.html
    """
}
