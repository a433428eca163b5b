package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.events.EventJson;
import dreamlog.events.log.PrivateFiles;
import dreamlog.pipeline.effects.derived.DerivedFiles;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.journal.Checkpoint;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.report.rendering.DiaryPages;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The checkpoint and the derived files, kept up night by night, are what the log alone gives from its start. */
final class IncrementalEqualsRebuilt implements Invariant {
    private static final String DIARY = "memories/DREAMS.md";

    private final World world;

    /** A repair leaves the diary alone: a section may be all that is left of a lost night, or of a text whose key was lost. */
    private final Set<String> datesBeforeRepair = new HashSet<>();

    IncrementalEqualsRebuilt(World world) {
        this.world = world;
    }

    @Override
    public void afterRepair(int lastNight) {
        sections(world.home).forEach(section -> datesBeforeRepair.add(section.date()));
    }

    @Override
    public void inDepth() {
        Context context = world.context();
        Home blank = new Home(world.scratch.resolve("rebuilt"));
        Path checkpoint = Checkpoint.fileIn(world.home.log());
        Path aside = world.scratch.resolve("checkpoint");
        try {
            PrivateFiles.deleteTree(blank.root());
            Ledger resumed = null;
            if (Files.exists(checkpoint)) {
                try (Journal journal = Journal.rehearse(context)) {
                    resumed = journal.ledger();
                }
                Files.move(checkpoint, aside);
            }
            try (Journal journal = Journal.open(context)) {
                Context elsewhere = new Context(
                        blank,
                        context.config(),
                        context.clock(),
                        context.reporter(),
                        context.patience(),
                        1,
                        context.watcher());
                journal.write(() -> new DerivedFiles(elsewhere, journal).rebuild());
                if (resumed != null) {
                    Files.move(aside, checkpoint);
                    assertSame(resumed, journal.ledger());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (String file : List.of("cache/dream.json", "cache/dream-proposals.json")) {
            assertThat(World.read(world.home.resolve(file))).as(file).isEqualTo(World.read(blank.resolve(file)));
        }
        assertThat(diary(world.home)).as("the diary").isEqualTo(diary(blank));
    }

    /** When old messages are let go depends on when the ledger was folded, and no night reads them. */
    private static void assertSame(Ledger resumed, Ledger folded) {
        resumed.messages().raiseFloor(folded.messages().floor());
        folded.messages().raiseFloor(resumed.messages().floor());
        if (!Arrays.equals(EventJson.write(resumed), EventJson.write(folded))) {
            // Slow, but it names the difference, and is not misled by the order in a hash table.
            assertThat(resumed)
                    .as("the ledger from the checkpoint")
                    .usingRecursiveComparison()
                    .ignoringFields("testimony.old")
                    .isEqualTo(folded);
        }
    }

    /** Which sections are in the archive depends on the limit's past values, so the two files count as one. */
    private static Stream<DiaryPages.Dated> sections(Home home) {
        return Stream.of(DIARY + ".archive.md", DIARY)
                .flatMap(file -> DiaryPages.parse(World.read(home.resolve(file)), "## Dream").sections().stream());
    }

    private List<String> diary(Home home) {
        return sections(home)
                .filter(section -> !datesBeforeRepair.contains(section.date()))
                .map(section -> section.text().strip())
                .sorted()
                .toList();
    }
}
