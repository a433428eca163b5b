Third-party notices
===================

Dreamlog's own code is under the MIT licence; see LICENSE.

Libraries
---------

They are in lib/, unchanged. licenses/ holds the licence and notice files of each that has its own. The others are
under the Apache License 2.0, whose text is in licenses/jackson-core/META-INF/LICENSE.

<#list dependencyMap as entry>
<#assign library = entry.getKey()/>
${library.groupId}:${library.artifactId}:${library.version}
    ${entry.getValue()?join(", ")}<#if library.url??>, ${library.url}</#if>
</#list>

Data
----

The word frequencies (frequencies.txt in lib/projections-*.jar) are adapted from wordfreq 3.1.1 by Robyn Speer,
https://github.com/rspeer/wordfreq, and are under CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/.
The head of each file names its sources and our changes.

Java runtime
------------

An archive with a folder runtime/ carries part of OpenJDK, under the GNU General Public License 2 with the Classpath
Exception. Its notices are in runtime/legal/, and its version and maker in runtime/release. The source is at
https://github.com/openjdk, and with the maker of that build.
