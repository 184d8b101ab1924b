<tool id="enzyclass_train" name="enzyclass train" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>trains a method on labelled proteins</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="stage" stage="train"/>
    <command><![CDATA[
enzyclass-train @LABELLED@ --method $how.method --out model @THREADS@
#if $how.method == 'esm' and $how.validation
    --validation '$how.validation'
#elif $how.method == 'nto1'
    --profiles '$how.profiles' --preset $how.preset --encoding $how.encoding
    #if $how.secondary
        --secondary '$how.secondary'
    #end if
    #for $name in ('window', 'hidden', 'features', 'output_hidden', 'learning_rate', 'epochs', 'patience', 'repeats')
        #if str($getVar('how.' + $name))
            --${name.replace('_', '-')} $getVar('how.' + $name)
        #end if
    #end for
#elif $how.method == 'bayes'
    --descriptors '$how.descriptors' --classifier $how.classifier --protocol $how.protocol
    --coefficients $how.coefficients
#end if
&& mv model/report.html . && python3 -m zipfile --create model.zip model
    ]]></command>
    <inputs>
        <expand macro="labelled"/>
        <conditional name="how">
            <param argument="--method" type="select" label="Method">
                <option value="esm" selected="true">Default: enzyme or not, and full EC numbers</option>
                <option value="nto1">N-to-1 networks: main class, from profiles</option>
                <option value="bayes">From structure: main class</option>
            </param>
            <when value="esm">
                <param argument="--validation" type="data" format="tabular,tsv,csv" optional="true" label="Other labelled proteins, to calibrate and score on"/>
            </when>
            <when value="nto1">
                <expand macro="profiles" label="Profiles of the proteins"/>
                <param argument="--preset" type="select" label="Settings">
                    <option value="paper" selected="true">The paper's</option>
                    <option value="tuned">Tuned: more accurate, and much faster</option>
                </param>
                <param argument="--encoding" type="select" label="Input">
                    <option value="msa" selected="true">Profiles</option>
                    <option value="msa+ss">Profiles and secondary structure</option>
                </param>
                <param argument="--secondary" type="data" format="tsv,tabular" optional="true" label="Secondary structure" help="It is predicted if it is needed and not given."/>
                <param argument="--epochs" type="integer" optional="true" min="1" label="Most epochs" help="Empty fields take their values from the settings."/>
                <param argument="--patience" type="integer" optional="true" min="0" label="Stop after this many epochs with no gain"/>
                <param argument="--repeats" type="integer" optional="true" min="1" label="Runs for each fold"/>
                <param argument="--learning-rate" type="float" optional="true" min="0" label="Learning rate"/>
                <param argument="--window" type="integer" optional="true" min="1" label="Residues in a window (odd)"/>
                <param argument="--hidden" type="integer" optional="true" min="1" label="Hidden units of the window network"/>
                <param argument="--features" type="integer" optional="true" min="1" label="Features"/>
                <param argument="--output-hidden" type="integer" optional="true" min="1" label="Hidden units of the output network"/>
            </when>
            <when value="bayes">
                <param argument="--descriptors" type="data" format="safetensors" label="Descriptors" help="From the tool enzyclass descriptors."/>
                <param argument="--classifier" type="select" label="Classifier">
                    <option value="naive-bayes">Naive Bayes, as published</option>
                    <option value="svm">Support vector machine</option>
                    <option value="simple-svm">Support vector machine on whole-protein attributes</option>
                    <option value="tree">Decision tree</option>
                    <option value="forest">Random forest</option>
                    <option value="mlp">Multilayer network</option>
                    <option value="ensemble" selected="true">Fold likeness and pocket</option>
                </param>
                <param argument="--protocol" type="select" label="Cross-validation">
                    <option value="sound" selected="true">Sound: homologues stay in one fold</option>
                    <option value="paper">The paper's, which inflates scores</option>
                </param>
                <param argument="--coefficients" type="integer" value="40" min="1" max="40" label="DCT coefficients"/>
            </when>
        </conditional>
        <expand macro="folds"/>
    </inputs>
    <outputs>
        <data name="model" format="zip" from_work_dir="model.zip" label="${tool.name} on ${on_string}: model"/>
        <data name="report" format="html" from_work_dir="report.html" label="${tool.name} on ${on_string}: report"/>
        <data name="cross_validation" format="tsv" from_work_dir="model/cross_validation.tsv" label="${tool.name} on ${on_string}: cross-validation">
            <filter>how['method'] != 'esm'</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="labelled" value="labelled.tsv" ftype="tabular"/>
            <output name="model">
                <assert_contents>
                    <has_archive_member path="model/model.json">
                        <has_text text="5.3.1.1"/>
                    </has_archive_member>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
Trains one of the three methods on your proteins. In the table an empty EC marks a non-enzyme.

- **Model**: give it to *enzyclass predict*.
- **Report**: its scores on proteins that it was not trained on.
- **Cross-validation**: for the main-class methods, those predictions, in the columns of
  *enzyclass predict*.
    ]]></help>
    <expand macro="citations"/>
</tool>
