<tool id="enzyclass_secondary" name="enzyclass secondary" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>predicts secondary structure</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="stage" stage="secondary"/>
    <command><![CDATA[
enzyclass-secondary '$profiles' --out secondary.tsv @THREADS@ @MODEL@
#if $porter
    --ss3-dir porter
#end if
    ]]></command>
    <inputs>
        <expand macro="profiles" label="Profiles"/>
        <expand macro="model"/>
        <param name="porter" type="boolean" checked="false" label="Also write Porter's .ss3 format, a dataset for each protein"/>
    </inputs>
    <outputs>
        <data name="table" format="tsv" from_work_dir="secondary.tsv" label="${tool.name} on ${on_string}"/>
        <collection name="ss3" type="list" label="${tool.name} on ${on_string}: ss3">
            <discover_datasets pattern="(?P&lt;designation&gt;.+)\.ss3" format="tabular" directory="porter"/>
            <filter>porter</filter>
        </collection>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="profiles" value="query.profiles" ftype="safetensors"/>
            <param name="porter" value="true"/>
            <output name="table">
                <assert_contents>
                    <has_text_matching expression="TPIS_CHICK\tC+E{3,}C+H{8,}"/>
                </assert_contents>
            </output>
            <output_collection name="ss3" count="1"/>
        </test>
    </tests>
    <help><![CDATA[
Predicts helix (H), strand (E) or coil (C) for each residue, from profiles.

The **table** has the columns id, ss3 (a letter a residue), sequence, and helix, sheet and coil (each
state's probability at each residue, separated by semicolons).
    ]]></help>
    <expand macro="citations"/>
</tool>
