include { staged } from '../workflows/parameters'

process SECONDARY {
    tag "${meta.id} ${meta.chunk}"
    ext stage: 'secondary'

    input:
    tuple val(meta), path(profiles, stageAs: 'profiles/*')
    path model, stageAs: 'model/*'

    output:
    tuple val(meta), path("${meta.chunk}.tsv"), emit: table
    eval 'enzyclass-secondary --version', topic: versions

    script:
    """
    enzyclass-secondary profiles/* --out ${meta.chunk}.tsv ${staged(model: model)} \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    touch ${meta.chunk}.tsv
    """
}
