<tool id="enzyclass_descriptors" name="enzyclass descriptors" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>describes each residue of 3D structures</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="stage" stage="descriptors"/>
    <command><![CDATA[
@LINK_STRUCTURES@
enzyclass-descriptors structures --out descriptors --tsv residues.tsv @THREADS@
#if $profiles
    --profiles '$profiles'
#end if
    ]]></command>
    <configfiles>
        <expand macro="link_structures" list="$structures" when="True"/>
    </configfiles>
    <inputs>
        <expand macro="structures"/>
        <expand macro="profiles" label="Profiles of the chains, to add conservation" optional="true"/>
    </inputs>
    <outputs>
        <data name="descriptors" format="safetensors" from_work_dir="descriptors" label="${tool.name} on ${on_string}: descriptors"/>
        <data name="residues" format="tsv" from_work_dir="residues.tsv" label="${tool.name} on ${on_string}: residues"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="structures" value="1A8O.pdb.gz" ftype="pdb"/>
            <output name="residues">
                <assert_contents>
                    <has_n_lines n="71"/>
                    <has_line_matching expression="1A8O\t1\t151\tM\t.*"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
Computes accessibility, contacts, packing, pockets, electrostatics, dihedrals and secondary
structure for each residue of each protein chain.

- **Residues**: a row for each, with id, position (from 1), number (as in the file), residue, and a
  column for each descriptor.
- **Descriptors**: the same in binary, for *enzyclass train*.
    ]]></help>
    <expand macro="citations"/>
</tool>
