package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.events.FileEvent.Entry;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.MemoryEvent.WriteIntended;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.proposals.Proposal;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whatever crashes come between a write and its record, people's own entries stay, and the log tells what became of ours. */
record NoEntryIsLostOrDoubled(World world, ScriptedHermes hermes) implements Invariant {
    static final List<String> THEIR_OWN =
            List.of("The recycling goes out on Tuesdays", "The boiler is serviced each autumn");

    @Override
    public void afterCommand() {
        assertThat(hermes.memory()).as("memory").containsSubsequence(THEIR_OWN).doesNotHaveDuplicates();
    }

    /** An entry that the log says we added is there, unless a later write of ours took it. */
    @Override
    public void inDepth() {
        try (Journal journal = Journal.rehearse(world.context())) {
            List<Proposal> changes = journal.ledger().proposals().changes();
            assertThat(changes)
                    .as("writes whose outcome is unknown")
                    .noneMatch(proposal -> proposal.progress() == Progress.UNDER_WAY);
            List<WriteIntended> writes = changes.stream()
                    .filter(proposal -> proposal.progress() == Progress.WRITTEN && proposal.write() != null)
                    .map(Proposal::write)
                    .toList();
            Set<String> taken = writes.stream()
                    .flatMap(write -> Stream.ofNullable(write.before()))
                    .map(Entry::digest)
                    .collect(Collectors.toSet());
            List<String> present =
                    hermes.memory().stream().map(journal.log().digests()::of).toList();
            assertThat(writes.stream()
                            .flatMap(write -> Stream.ofNullable(write.after()))
                            .map(Entry::digest)
                            .filter(digest -> !taken.contains(digest)))
                    .as("entries that we wrote")
                    .isSubsetOf(present);
        }
    }
}
