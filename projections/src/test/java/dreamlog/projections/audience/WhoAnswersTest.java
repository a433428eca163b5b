package dreamlog.projections.audience;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.MemoryEvent.NoteSent;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.MemoryEvent.ProposalOpened;
import dreamlog.events.MemoryEvent.WriteIntended;
import dreamlog.events.MemoryEvent.WriteSettled;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.PersonEvent.ProposalAnswered;
import dreamlog.projections.answers.AnswerDecider;
import dreamlog.projections.answers.Reply;
import dreamlog.projections.answers.Ruling;
import dreamlog.projections.audience.Household.Place;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.report.deciding.Given;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Actor × proposal × answer. A cell holds the rulings on yes, no and undo: {@code x} is taken, {@code .} changes nothing,
 * {@code !} is not theirs, {@code -} is out of sight, and {@code ?} was not asked in that chat.
 */
class WhoAnswersTest {
    private static final Instant NOW = Given.noon(Household.TODAY);

    private final Household home = new Household();
    private final Fact bees = home.fact("Ilya keeps bees", 3, Place.ILYA_IN_FAMILY);

    /** The columns of the tables. */
    private final List<Integer> proposals = List.of(
            open(Change.Kind.ADD, Change.Cause.PROMOTED, bees, Place.ILYA_IN_FAMILY, false),
            written(
                    open(
                            Change.Kind.ADD,
                            Change.Cause.PROMOTED,
                            home.fact("Noor sings", 1, Place.NOOR_IN_FAMILY),
                            Place.NOOR_IN_FAMILY,
                            true),
                    "Noor sings"),
            open(Change.Kind.REMOVE, Change.Cause.CONTRADICTED, null, Place.NOOR, true),
            open(Change.Kind.REMOVE, Change.Cause.ROOM, null, null, false),
            open(Change.Kind.FORGET, Change.Cause.FORGOTTEN, bees, Place.ILYA_IN_FAMILY, false),
            open(Change.Kind.FIX, Change.Cause.CORRECTED, home.fact("Ilya snores", 1, Place.ILYA), Place.ILYA, false));

    private int open(Change.Kind kind, Change.Cause cause, Fact fact, Place teller, boolean automatic) {
        int number = home.ledger.proposals().highestProposal() + 1;
        home.given.event(new ProposalOpened(
                new Change(
                        number,
                        kind,
                        cause,
                        "key " + number,
                        fact == null ? null : fact.reference(),
                        "memory",
                        null,
                        List.of(),
                        List.of(),
                        2,
                        teller == null ? List.of() : List.of(teller.voice),
                        false,
                        automatic),
                NOW));
        return number;
    }

    private int written(int number, String entry) {
        home.given
                .event(new ProposalAnswered(number, Answer.YES, NOW, null, null, Actor.AUTOMATIC))
                .event(new WriteIntended(number, NOW, false, null, new Entry(null, entry, entry, entry.length()), 0))
                .event(new WriteSettled(number, NOW, Progress.WRITTEN))
                .memory(Household.TODAY, entry);
        return number;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        #                     add Ilya's  Noor's fact,  remove, on Noor's  remove,   Ilya's forget,  Ilya's fix,
        #                     fact        written       private words      for room  in the family   in private
        TERMINAL            | xx.         .xx           xx.                xx.       xx.             ---
        NOOR                | xx.         .xx           xx.                xx.       xx.             ---
        NOORS_OTHER_ACCOUNT | xx.         .xx           xx.                xx.       xx.             ---
        NOOR_IN_FAMILY      | xx.         .xx           ---                xx.       xx.             ---
        NOOR_IN_CLUB        | ---         .xx           ---                xx.       ---             ---
        ILYA                | !!!         !!!           ---                !!!       xx.             xx.
        ILYA_IN_FAMILY      | !!!         !!!           ---                !!!       xx.             ---
        TOM_IN_FAMILY       | !!!         !!!           ---                !!!       !!!             ---
        SAM                 | ---         !!!           ---                !!!       ---             ---
        STRANGER            | ---         !!!           ---                !!!       ---             ---
        STRANGER_IN_CLUB    | ---         !!!           ---                !!!       ---             ---
        """)
    void aPersonsCommand(Place actor, String rulings) {
        assertRulings(Actor.of(actor.voice), null, rulings);
    }

    @Test
    void ourCommandsAndThePage() {
        assertRulings(Actor.OPERATOR, null, "xx. .xx xx. xx. xx. xx.");
    }

    /** The mode says yes where a night allowed it, a rollback only undoes, and a lapse or a forget answers none of these. */
    @ParameterizedTest
    @CsvSource({
        "AUTOMATIC, !!! !!! x!! !!! !!! !!!",
        "ROLLBACK,  !!x !!x !!x !!x !!x !!x",
        "LAPSE,     !!! !!! !!! !!! !!! !!!",
        "FORGET,    !!! !!! !!! !!! !!! !!!"
    })
    void nobodysWord(Actor.Role role, String rulings) {
        assertRulings(new Actor(role, null), null, rulings);
    }

    /** Only the family's group was shown the first two. */
    @ParameterizedTest
    @CsvSource({
        "NOOR_IN_FAMILY, xx. ??? --- ??? ??? ---",
        "NOOR,           ??? ??? ??? ??? ??? ---",
        "ILYA_IN_FAMILY, !!! !!! --- !!! ??? ---"
    })
    void plainWords(Place actor, String rulings) {
        home.given.event(new NoteSent(NOW, List.of("D-1 open", "D-2 applied"), true, List.of("telegram:-1")));
        assertRulings(Actor.of(actor.voice), 1L, rulings);
    }

    private void assertRulings(Actor actor, Long message, String expected) {
        String rulings = proposals.stream()
                .map(number -> Stream.of(Answer.YES, Answer.NO, Answer.UNDO)
                        .map(answer -> mark(
                                actor,
                                AnswerDecider.decide(
                                        new Reply(number, answer, false, message, false), home.ledger, actor, NOW)))
                        .collect(Collectors.joining()))
                .collect(Collectors.joining(" "));
        assertThat(rulings).isEqualTo(expected.replaceAll(" +", " "));
    }

    private static String mark(Actor actor, Ruling ruling) {
        if (ruling instanceof Ruling.Taken taken) {
            assertThat(taken.event().by()).as("the actor on record").isEqualTo(actor);
            return "x";
        }
        return switch ((Ruling.Refused) ruling) {
            case CHANGES_NOTHING -> ".";
            case NOT_THEIRS -> "!";
            case NO_SUCH -> "-";
            case NOT_ASKED -> "?";
            default -> ruling.toString();
        };
    }
}
