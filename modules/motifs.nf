include { staged } from '../workflows/parameters'

process MOTIFS {
    ext stage: 'motifs'

    input:
    tuple path(model), path(profiles, stageAs: 'profiles/*'), path(secondary, stageAs: 'secondary/*')

    output:
    path 'motifs', emit: motifs
    eval 'enzyclass-motifs --version', topic: versions

    script:
    """
    enzyclass-motifs profiles/* --model ${model} --out motifs ${staged(secondary: secondary)} \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir motifs
    """
}
