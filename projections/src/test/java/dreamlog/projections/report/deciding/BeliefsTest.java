package dreamlog.projections.report.deciding;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.events.Finding.Mention;
import dreamlog.events.ReaderEvent.BatchRead;
import dreamlog.events.ReaderEvent.Observation;
import dreamlog.events.SessionEvent.MessageWithdrawn;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Evidence;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BeliefsTest {
    private static final String ALLERGY = "Noor is allergic to penicillin";
    private static final String SAID = "I am allergic to penicillin";

    private final Given given = new Given().fact(ALLERGY, 0);
    private final Fact fact = given.ledger.facts().live().get(0);

    private Beliefs on(int day) {
        return Beliefs.of(given.ledger, given.ledger.settings(), Given.night(day));
    }

    /** As the reader of format 2 recorded it, with nothing of the message but its id. */
    private void read(String words, boolean confirms, int day) {
        given.said("Noor", words, day);
        Mention mention = new Mention(
                fact.text(),
                given.lastEvent(),
                confirms,
                Evidence.READER,
                List.of(new Span(TextId.of(given.lastEvent(), 0), 0, words.length())),
                List.of(),
                null,
                null,
                null);
        given.event(new BatchRead(
                0,
                0,
                List.of(new Observation(mention, null, true, null, null, false)),
                List.of(),
                List.of(),
                Map.of(),
                false));
    }

    @Test
    void whatTheRulesFound300And200DaysAgoIsTwoDays() {
        given.said("Noor", SAID, 1).decide(1);
        given.said("Noor", SAID, 101).decide(101);

        given.decide(301);

        assertThat(on(301).of(fact).support().days()).isEqualTo(2);
        assertThat(on(301).inWindow().of(fact).support().days()).isZero();
    }

    @Test
    void soIsWhatTheReaderFound() {
        given.set("reader.mode=on");
        read(SAID, true, 1);
        given.decide(1);
        read(SAID, true, 101);
        given.decide(101);

        given.decide(301);

        assertThat(on(301).of(fact).support().days()).isEqualTo(2);
    }

    @Test
    void aDayIsCountedOnceWhileItLeavesTheWindow() {
        given.said("Noor", SAID, 1);

        for (int day : new int[] {1, 60, 61, 62, 63}) {
            given.decide(day);

            assertThat(on(day).of(fact).support().counted()).as("day " + day).hasSize(1);
        }
    }

    @Test
    void aDenialStandsUntilTheFactIsSaidAgain() {
        given.set("reader.mode=on");
        read(SAID, true, 1);
        read("I am not allergic after all", false, 2);
        given.decide(2);
        given.decide(200);
        assertThat(on(200).of(fact).has(Obstacle.CONTRADICTED)).isTrue();

        read(SAID, true, 201);

        assertThat(on(201).of(fact).has(Obstacle.CONTRADICTED)).isFalse();
    }

    @Test
    void aRewoundMessageCountsNoMoreHoweverOld() {
        given.set("reader.mode=on");
        read(SAID, true, 1);
        long message = given.lastEvent() - 1;
        given.decide(1);
        given.decide(200);

        given.event(new MessageWithdrawn(message));

        assertThat(on(200).of(fact).support().days()).isZero();
    }

    @Test
    void aFactSaidEveryDayKeepsItsFirstDayAndItsLatest() {
        given.set("reader.mode=on");

        IntStream.rangeClosed(1, 300).forEach(day -> read(SAID, true, day));

        assertThat(on(300).of(fact).support().counted())
                .extracting(heard -> heard.message().at())
                .hasSize(200)
                .startsWith(Given.noon(1), Given.noon(102))
                .endsWith(Given.noon(300));
    }
}
