<macros>
    <token name="@TOOL_VERSION@">0.2.0</token>
    <token name="@VERSION_SUFFIX@">0</token>
    <token name="@PROFILE@">24.0</token>
    <token name="@THREADS@">--threads "\${GALAXY_SLOTS:-1}"</token>
    <token name="@STRUCTURE_FORMATS@">pdb,cif</token>

    <xml name="stage" tokens="stage">
        <edam_topics>
            <edam_topic>topic_0821</edam_topic>
        </edam_topics>
        <requirements>
            <container type="docker">enzyclass-@STAGE@:@TOOL_VERSION@</container>
        </requirements>
        <!-- Our one-line message is then what the failed dataset shows. -->
        <stdio>
            <exit_code range="1:" level="fatal"/>
        </stdio>
        <version_command>enzyclass-@STAGE@ --version | head -n 1</version_command>
    </xml>

    <xml name="structures">
        <param name="structures" type="data" format="@STRUCTURE_FORMATS@" multiple="true" label="Structures" help="PDB or mmCIF datasets, or a collection. Their names become the ids."/>
    </xml>
    <!-- Links the structures into structures/ under their own names, which travel in a file and never in the command. -->
    <token name="@LINK_STRUCTURES@">python3 '$link_structures' &amp;&amp;</token>
    <xml name="link_structures" tokens="list,when">
        <configfile name="link_structures"><![CDATA[
import json
import os

#import json
#set $pairs = [[$own.element_identifier, str($own)] for $own in @LIST@] if @WHEN@ else []
for number, (name, path) in enumerate(${json.dumps($pairs)}):
    os.makedirs(f"structures/{number:06}")
    os.symlink(path, f"structures/{number:06}/" + (name.replace("/", "_").lstrip(".")[:200] or "_"))
        ]]></configfile>
    </xml>

    <xml name="model">
        <conditional name="model">
            <param name="source" type="select" label="Model">
                <option value="shipped" selected="true">The one that comes with enzyclass</option>
                <option value="installed">One installed on this server</option>
                <option value="history">One trained in this history</option>
            </param>
            <when value="shipped">
                <yield/>
            </when>
            <when value="installed">
                <param name="entry" type="select" label="Installed model">
                    <options from_data_table="enzyclass_models">
                        <validator type="no_options" message="None is installed: ask the administrator"/>
                    </options>
                </param>
            </when>
            <when value="history">
                <param name="dataset" type="data" format="zip" label="Trained model"/>
            </when>
        </conditional>
    </xml>
    <token name="@MODEL@"><![CDATA[
#if $model.source == 'installed'
    --model '$model.entry.fields.path'
#elif $model.source == 'history'
    --model '$model.dataset'
#end if
    ]]></token>

    <xml name="search">
        <conditional name="database">
            <param name="source" type="select" label="Search database">
                <option value="shipped" selected="true">The protein families that come with enzyclass</option>
                <option value="installed">One installed on this server</option>
                <option value="history">A FASTA dataset</option>
            </param>
            <when value="shipped"/>
            <when value="installed">
                <param name="entry" type="select" label="Installed database">
                    <options from_data_table="enzyclass_databases">
                        <validator type="no_options" message="None is installed: ask the administrator"/>
                    </options>
                </param>
            </when>
            <when value="history">
                <param name="dataset" type="data" format="fasta,fasta.gz" label="Proteins to search"/>
            </when>
        </conditional>
        <param argument="--engine" type="select" label="Search engine" help="MMseqs2 is much faster for hundreds of proteins or more.">
            <option value="psiblast" selected="true">PSI-BLAST</option>
            <option value="mmseqs">MMseqs2</option>
        </param>
    </xml>
    <token name="@SEARCH@"><![CDATA[
--engine $search.engine
#if $search.database.source == 'installed'
    --database '$search.database.entry.fields.path'
#elif $search.database.source == 'history'
    --database '$search.database.dataset'
#end if
    ]]></token>

    <xml name="profiles" tokens="label" token_optional="false">
        <param name="profiles" type="data" format="safetensors" optional="@OPTIONAL@" label="@LABEL@" help="From the tool enzyclass profile."/>
    </xml>
    <xml name="labelled">
        <param name="labelled" type="data" format="tabular,tsv,csv,txt,fasta" label="Labelled proteins" help="A table with the columns id, ec and sequence, or a UniProt download."/>
        <param argument="--enzyme-dat" type="data" format="txt" optional="true" label="ENZYME's enzyme.dat" help="Labels FASTA input, and brings transferred numbers up to date."/>
    </xml>
    <xml name="folds">
        <param argument="--folds" type="integer" value="10" min="3" label="Cross-validation folds"/>
        <param argument="--seed" type="integer" value="0" min="0" label="Random seed"/>
    </xml>
    <token name="@LABELLED@"><![CDATA[
'$labelled'
#if $enzyme_dat
    --enzyme-dat '$enzyme_dat'
#end if
--folds $folds --seed $seed
    ]]></token>

    <xml name="citations">
        <citations>
            <citation type="bibtex">@article{volpato2013, author = {Volpato and Adelfio and Pollastri}, journal = {BMC Bioinformatics}, volume = {14}, number = {S1}, year = {2013}}</citation>
            <citation type="doi">10.1126/science.ade2574</citation>
            <citation type="bibtex">@article{borro2006, author = {Borro and others}, title = {Predicting enzyme class from protein structure using Bayesian classification}, year = {2006}}</citation>
        </citations>
    </xml>
</macros>
