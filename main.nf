#!/usr/bin/env nextflow

include { prepareImages } from './workflows/images'
include { checkParameters ; isOn ; usage } from './workflows/parameters'
include { PREDICTION } from './workflows/predict'
include { TRAINING } from './workflows/train'

workflow {
    if (isOn('help')) {
        log.info(usage())
    }
    else {
        checkParameters()
        prepareImages()
        if (params.task == 'train') {
            TRAINING()
        }
        else {
            PREDICTION()
        }
        channel.topic('versions')
            .flatMap { text -> text.readLines() }
            .mix(channel.of("nextflow: ${nextflow.version}".toString()))
            .unique()
            .collectFile(name: 'versions.yml', newLine: true, sort: true, storeDir: "${params.outdir}/pipeline_info")
    }
}
