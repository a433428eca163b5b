package dreamlog.projections.likeness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class EntryChangesTest {
    private final Wording bills = Texts.of("Studio rent is 400, parking is 85");

    @Test
    void splittingAndMergingAreNoLoss() {
        assertThat(EntryChanges.survives(bills, Texts.all("Studio rent is 400", "Parking costs 85"), List.of()))
                .isTrue();
        assertThat(EntryChanges.survives(bills, Texts.all("Bills: parking 85, studio rent 400, gym 30"), List.of()))
                .isTrue();
    }

    @Test
    void swappedAmountsAndOppositesAreLosses() {
        assertThat(EntryChanges.survives(bills, Texts.all("Studio rent is 85, parking is 400"), List.of()))
                .isFalse();
        assertThat(EntryChanges.survives(Texts.of("Ilya eats fish"), Texts.all("Ilya never eats fish"), List.of()))
                .isFalse();
    }

    @Test
    void listNumbersAndDateFormatsMayChangeButNotTheDate() {
        Wording lease = Texts.of("1. The studio lease ends on 2027-03-09");

        assertThat(EntryChanges.survives(lease, Texts.all("The studio lease ends on 9 March 2027"), List.of()))
                .isTrue();
        assertThat(EntryChanges.survives(lease, Texts.all("1. The studio lease ends on 2027-09-03"), List.of()))
                .isFalse();
    }

    @Test
    void aSimilarSiblingDoesNotHideADeletedEntry() {
        assertThat(EntryChanges.survives(
                        Texts.of("Mina swims at the north pool"),
                        Texts.all("Ilya often swims at the north pool"),
                        Texts.all("Ilya swims at the north pool")))
                .isFalse();
    }

    @Test
    void aRefreshedNumberKeepsTheEntrysRecord() {
        assertThat(EntryChanges.successor(bills, Texts.all("Ilya eats fish", "Studio rent is 450, parking is 90")))
                .hasValue(1);
        assertThat(EntryChanges.successor(bills, Texts.all("Studio opens early")))
                .isEmpty();
    }

    @Test
    void aProbeNeedsItsOwnNumber() {
        assertThat(EntryChanges.covers(Texts.of("room 21"), Texts.all("The office is room 214")))
                .isFalse();
        assertThat(EntryChanges.covers(Texts.of("allergic to sesame"), Texts.all("Mina has a sesame allergy")))
                .isTrue();
    }

    @Test
    void rejectingAnOldPriceDoesNotSilenceTheNewOne() {
        Wording rejected = Texts.of("Noor pays 400 a month for the pottery studio");

        assertThat(Rewording.of(rejected, Texts.of("For her pottery studio Noor is paying 400 monthly")))
                .isTrue();
        assertThat(Rewording.of(rejected, Texts.of("Noor pays 450 a month for the pottery studio")))
                .isFalse();
        assertThat(Rewording.of(rejected, Texts.of("Ilya pays 400 a month for the pottery studio")))
                .isFalse();
    }
}
