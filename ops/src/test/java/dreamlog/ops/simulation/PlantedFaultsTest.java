package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dreamlog.events.FactEvent.FactConfirmed;
import dreamlog.events.Finding.Mention;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.NightEvent.NightJudged;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.Recorded;
import dreamlog.events.log.PrivateFiles;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.pipeline.app.NightRun;
import dreamlog.pipeline.judge.Judge;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.report.deciding.Decider;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each invariant passes on a sound home, and fails once a fault of its kind is planted there. */
class PlantedFaultsTest {
    private static final Topic CAT = Topic.ALL.get(0);
    private static final Topic STUDIO = Topic.ALL.get(1);

    @TempDir
    Path scratch;

    private World world;

    @BeforeEach
    void makeWorld() {
        world = new World(scratch, true, true);
        store(CAT, 0);
        for (String words : List.of(CAT.denial(), CAT.confirmation(), CAT.confirmation())) {
            world.clock.move(Duration.ofDays(1));
            say(words);
        }
    }

    @AfterEach
    void closeWorld() {
        world.close();
    }

    private void store(Topic topic, int wording) {
        world.store.add(topic, topic.wordings().get(wording), "said");
    }

    private Chats.Utterance say(String words) {
        return world.chats.say(SampleSessions.GROUP, "Noor", words);
    }

    /** Runs the next night under one invariant, with all its checks. */
    private NightRun.Result night(Invariant invariant) {
        world.clock.move(Duration.ofDays(1));
        NightRun.Result night = commands(invariant).night().orElseThrow();
        invariant.inDepth();
        return night;
    }

    private Commands commands(Invariant invariant) {
        return new Commands(world, List.of(invariant));
    }

    private void assertNextNightBreaks(Invariant invariant, String complaint) {
        assertThatThrownBy(() -> night(invariant))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(complaint);
    }

    private void forgetCat(Invariant invariant) {
        Dice dice = new Dice(0);
        new Owner(world, commands(invariant), new Family(world, dice), dice).forgetPhrase(CAT);
    }

    @Test
    void aReplayThatLacksATextWhichNoPurgeTook() throws SQLException {
        Invariant invariant = new ReplayEqualsReported(world);
        night(invariant);

        try (Connection keys = DriverManager.getConnection(
                        "jdbc:sqlite:" + world.home.log().resolve("keys.db").toUri());
                Statement sql = keys.createStatement()) {
            sql.execute("DELETE FROM keys");
        }

        assertNextNightBreaks(invariant, "the replay of night 1");
    }

    @Test
    void aNightThatFailsItsAudit() {
        forgeNight(new ReplayEqualsReported(world), "fail an audit");
    }

    @Test
    void aNightThatAWhatIfDecidesOtherwise() {
        forgeNight(new WhatIfNothingChanged(world), "what a what-if moves");
    }

    /** Records a night whose decisions do not follow from its input. */
    private void forgeNight(Invariant invariant, String complaint) {
        Night first = night(invariant).night();

        store(STUDIO, 0);
        commands(invariant).append("forge a night", (context, journal) -> {
            journal.add(new NightOpened(
                    2, context.now(), "UTC", Decider.RULES, 0, first.opened().sources()));
            return journal.add(new NightClosed(2, first.decisions()));
        });

        assertNextNightBreaks(invariant, complaint);
    }

    @Test
    void aCheckpointThatHoldsWhatTheLogDoesNot() {
        Invariant invariant = new IncrementalEqualsRebuilt(world);
        night(invariant);

        commands(invariant).append("forge a checkpoint", (context, journal) -> {
            long fact = journal.ledger().facts().live().get(0).id();
            journal.ledger().apply(new Recorded(0, new FactConfirmed(fact, context.now(), true)));
            journal.checkpoint();
            return fact;
        });

        assertNextNightBreaks(invariant, "the ledger from the checkpoint");
    }

    @Test
    void aDiaryThatLacksANight() {
        Invariant invariant = new IncrementalEqualsRebuilt(world);
        night(invariant);
        night(invariant);

        world.hermes.write("memories/DREAMS.md", "");

        assertNextNightBreaks(invariant, "the diary");
    }

    @Test
    void aVerdictOnAPairThatWasNeverCounted() {
        Invariant invariant = new VetoOnlyRemovesCountedPairs();
        Mention denial = night(invariant).found().stream()
                .filter(Mention.class::isInstance)
                .map(Mention.class::cast)
                .filter(mention -> !mention.confirms())
                .findAny()
                .orElseThrow();

        Verdict verdict = new Verdict(denial.subject(), denial.message(), "rogue", "unrelated", 1);
        Judge rogue = (context, journal, input, findings) ->
                new NightJudged(input.opened().night(), List.of(verdict), null, 0, Map.of());
        world.clock.move(Duration.ofDays(1));

        assertThatThrownBy(() -> commands(invariant).night(() -> rogue, world.crashes, null))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("the pairs that the rules counted");
    }

    @Test
    void aNumberThatIsGivenOutAgain() throws IOException {
        Invariant invariant = new ProposalNumbersNeverRepeat(world);
        store(STUDIO, 0);
        store(STUDIO, 1);
        night(invariant);

        PrivateFiles.deleteTree(world.home.log());
        PrivateFiles.deleteTree(world.home.resolve("cache"));
        world.store.forget(STUDIO);
        store(STUDIO, 0);
        store(STUDIO, 1);

        assertNextNightBreaks(invariant, "what D-1 means");
    }

    @Test
    void aLogThatHasLostItsForget() throws IOException {
        Invariant invariant = new ForgottenStaysForgotten(world);
        forgetCat(invariant);
        night(invariant);

        PrivateFiles.deleteTree(world.home.log());

        assertNextNightBreaks(invariant, "holds the forgotten " + CAT.marker());
    }

    @ParameterizedTest
    @ValueSource(strings = {"cache/.dream.json.old", "memories/DREAMS.md.archive.md", "dreamlog/stray"})
    void aFileThatAForgetMissed(String file) {
        Invariant invariant = new ForgottenStaysForgotten(world);
        forgetCat(invariant);
        night(invariant);

        world.hermes.write(file, CAT.confirmation());

        assertNextNightBreaks(invariant, file + " holds the forgotten");
    }

    @Test
    void aCopyOfAMessageThatIsTakenForANewOne() {
        Invariant invariant = new NothingIsCountedTwice(world);
        Chats.Utterance said = say(CAT.confirmation());
        night(invariant);

        world.hermes.sessions().row("chat" + said.chat, "user", said.content + "!", said.at);

        assertNextNightBreaks(invariant, "the times of the night's messages");
    }

    @Test
    void aMessageThatNeverReachesTheLog() {
        Invariant invariant = new NothingIsLost(world);
        night(invariant);

        say(STUDIO.confirmation());
        world.hermes.sessions().db().run("DELETE FROM messages WHERE id = (SELECT max(id) FROM messages)");

        assertNextNightBreaks(invariant, "messages that the night lacks");
    }

    @Test
    void aDeletedMessageThatIsKept() {
        Invariant invariant = new NoMessageOutlivesHermes(world);
        night(invariant);

        // Only the simulation believes it deleted, so Dreamlog keeps it as if it had missed the deletion.
        world.chats.all().forEach(said -> said.pruned = true);
        night(invariant);
        world.clock.move(Duration.ofDays(7));

        assertNextNightBreaks(invariant, "deleted messages whose text we keep");
    }
}
