include { staged } from '../workflows/parameters'

process DESCRIPTORS {
    tag "${meta.id} ${meta.chunk}"
    ext stage: 'descriptors'

    input:
    tuple val(meta), path(chunk)
    path profiles, stageAs: 'profiles/*'

    output:
    tuple val(meta), path("${meta.chunk}.descriptors"), emit: descriptors
    eval 'enzyclass-descriptors --version', topic: versions

    script:
    """
    enzyclass-descriptors ${chunk} --out ${meta.chunk}.descriptors ${staged(profiles: profiles)} \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    touch ${meta.chunk}.descriptors
    """
}
