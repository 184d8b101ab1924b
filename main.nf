#!/usr/bin/env nextflow

include { prepareImages } from './workflows/images'
include { checkParameters ; settingsOf ; usage } from './workflows/parameters'
include { PREDICTION } from './workflows/predict'
include { TRAINING } from './workflows/train'

workflow {
    def settings = settingsOf(params)
    if (settings.help?.toBoolean()) {
        log.info(usage())
    }
    else {
        checkParameters(settings)
        prepareImages(settings)
        if (settings.task == 'train') {
            TRAINING(settings)
        }
        else {
            PREDICTION(settings)
        }
        channel.topic('versions')
            .flatMap { text -> text.readLines() }
            .mix(channel.of("nextflow: ${nextflow.version}".toString()))
            .unique()
            .collectFile(name: 'versions.yml', newLine: true, sort: true, storeDir: "${settings.outdir}/pipeline_info")
    }
}
