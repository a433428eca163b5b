package dreamlog.projections.audience;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.projections.audience.Household.Place;
import dreamlog.projections.facts.Fact;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Viewer × evidence. */
class VisibilityTest {
    private final Household home = new Household();

    /** The columns of the tables. */
    private final List<Fact> facts = List.of(
            home.fact("family, day 2", 2, Place.ILYA_IN_FAMILY),
            home.fact("family, day 3", 3, Place.ILYA_IN_FAMILY),
            home.fact("club", 1, Place.STRANGER_IN_CLUB),
            home.fact("Noor's", 1, Place.NOOR),
            home.fact("terminal", 1, Place.TERMINAL),
            home.fact("Ilya's", 1, Place.ILYA),
            home.fact("Sam's", 4, Place.SAM),
            home.fact("stored", 0),
            home.fact("in memory", 1, Place.ILYA));

    VisibilityTest() {
        home.given.memory(5, "in memory");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        #                     family  family  club  Noor's  terminal  Ilya's  Sam's  stored  in
        #                     day 2   day 3                                                  memory
        NOOR_IN_FAMILY      | x       x       -     -       -         -       -      -       x
        ILYA_IN_FAMILY      | x       x       -     -       -         -       -      -       x
        TOM_IN_FAMILY       | x       x       -     -       -         -       -      -       x
        NOOR_IN_CLUB        | -       -       x     -       -         -       -      -       x
        ILYA                | x       x       -     -       -         x       -      -       x
        SAM                 | x       -       -     -       -         -       x      -       x
        TOM                 | -       -       -     -       -         -       -      -       x
        STRANGER            | -       -       x     -       -         -       -      -       x
        NOOR                | x       x       x     x       x         -       -      x       x
        NOORS_OTHER_ACCOUNT | x       x       x     x       x         -       -      x       x
        TERMINAL            | x       x       x     x       x         -       -      x       x
        """)
    void somebodyWhoAsks(Place viewer, String marks) {
        assertSees(Visibility.of(home.ledger, viewer.voice), marks);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        #                         family  family  club  Noor's  terminal  Ilya's  Sam's  stored  in
        #                         day 2   day 3                                                  memory
        telegram:-1             | x       x       -     -       -         -       -      -       x
        telegram:1              | x       x       x     x       x         -       -      x       x
        telegram:3              | x       -       -     -       -         -       x      -       x
        telegram:1 telegram:2   | x       x       -     -       -         -       -      -       x
        telegram:-1 telegram:-2 | -       -       -     -       -         -       -      -       x
        telegram:99             | -       -       -     -       -         -       -      -       x
        discord:                | -       -       -     -       -         -       -      -       x
        """)
    void theChatsThatAJobDeliversTo(String chats, String marks) {
        assertSees(Visibility.in(home.ledger, List.of(chats.split(" ", -1))), marks);
    }

    @Test
    void ourCommandsAndThePage() {
        assertSees(Visibility.ofEverything(home.ledger), "x x x x x x x x x");
    }

    private void assertSees(Visibility visibility, String marks) {
        assertThat(marks(visibility::sees)).as("the facts").isEqualTo(marks.replaceAll(" +", " "));
        assertThat(marks(fact -> visibility.over(home.given).find(fact.text()).isPresent()))
                .as("their texts")
                .isEqualTo(marks(visibility::sees));
    }

    private String marks(Predicate<Fact> seen) {
        return facts.stream().map(fact -> seen.test(fact) ? "x" : "-").collect(Collectors.joining(" "));
    }
}
