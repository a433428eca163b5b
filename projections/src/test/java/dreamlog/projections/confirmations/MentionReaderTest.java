package dreamlog.projections.confirmations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Range;
import dreamlog.projections.language.WordSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MentionReaderTest {
    private static final Analyzer ANALYZER = new Analyzer(WordSettings.DEFAULT);
    private static final String FACT = "Noor rents a pottery studio on Alder Street";
    private static final String MESSAGE = "I still rent the pottery studio on Alder Street";

    @Test
    void aForwardedMessageIsNotTheSendersOwn() {
        Utterance forwarded =
                new Utterance(MESSAGE, null, false, null, "Noor", null, "home", false, true, Instant.EPOCH);

        assertThat(reasons(FACT, forwarded)).containsExactly(Reason.PASTED);
    }

    @Test
    void aPastedReportConfirmsNothingButTheRemarkBeforeItDoes() {
        String report = ("Summary\n" + FACT + "\n").repeat(200) + "end of report";

        assertThat(reasons(FACT, said("Noor", "look at this\n" + report))).isEmpty();
        assertThat(reasons(FACT, said("Noor", "from the notes:\n- " + FACT + "\n- milk")))
                .containsExactly(Reason.PASTED);
        assertThat(reasons(FACT, said("Noor", MESSAGE + "\n" + report))).containsExactly(Reason.RESTATED);
    }

    @Test
    void textToWorkOnIsANearMissThatIsQuotedWithItsFrame() {
        String words = "Put this into Spanish: " + MESSAGE;

        assertThat(reader(FACT).with(List.of(said("Noor", words)), 1).explain(0))
                .extracting(Bearing::reason, bearing -> bearing.clause().of(words))
                .containsExactly(tuple(Reason.FRAMED, words));
    }

    @Test
    void aPairUnderTheThresholdIsANearMiss() {
        assertThat(reasons(FACT, said("Noor", "pottery takes patience"))).containsExactly(Reason.TOO_LITTLE);
    }

    @Test
    void yesUnderMachineOutputConfirmsNothing() {
        Utterance yes = new Utterance("yes", FACT, true, null, "Noor", null, "home", false, false, Instant.EPOCH);

        assertThat(reasons(FACT, yes)).isEmpty();
    }

    @Test
    void aShortAnswerBearsOnAnotherPersonsQuestion() {
        assertThat(reasons(FACT, said("Ilya", "Noor, do you still rent the pottery studio?"), said("Noor", "nope")))
                .endsWith(Reason.ANSWERED_NO);
    }

    @Test
    void aBurstLendsItsSubjectToTheNextMessage() {
        assertThat(reasons(FACT, said("Ilya", "ask Noor"), said("Ilya", "she rents a pottery studio on Alder Street")))
                .containsExactly(Reason.RESTATED);
    }

    @Test
    void theUserIsThePersonInAPrivateChat() {
        Utterance alone =
                new Utterance("I prefer oolong", null, false, null, "Noor", null, "dm", true, false, Instant.EPOCH);

        assertThat(reasons("Prefers oolong", alone)).containsExactly(Reason.RESTATED);
        assertThat(reasons("Prefers oolong", said("Noor", "I prefer oolong"))).containsExactly(Reason.OTHER_SUBJECT);
    }

    @Test
    void thePeopleSettingTiesAnAccountToAName() {
        Utterance utterance =
                new Utterance(MESSAGE, null, false, null, "clayhands", "42", "home", false, false, Instant.EPOCH);
        List<Claim> claims = List.of(new Claim(FACT, true));

        assertThat(new MentionReader(ANALYZER, List.of(), claims)
                        .with(List.of(utterance), 1)
                        .read())
                .isEmpty();
        assertThat(new MentionReader(ANALYZER, List.of(new Person("Noor", List.of("42"), List.of())), claims)
                        .with(List.of(utterance), 1)
                        .read())
                .hasSize(1);
    }

    @Test
    void aContradictionPointsAtTheNewValue() {
        String words = "the studio rent is now 1500";

        List<Bearing> bearings = reader("Studio rent is 1200 a month")
                .with(List.of(said("Noor", words)), 1)
                .read();

        assertThat(bearings)
                .extracting(Bearing::newValue)
                .containsExactly(new Range(words.length() - 4, words.length()));
    }

    @Test
    void everyReasonIsFoundByItsCode() {
        assertThat(Reason.values())
                .allMatch(reason -> Reason.ofCode(reason.code()).equals(Optional.of(reason)));
    }

    /** Mixes the examples of all languages and shuffles some, then compares with the pair-by-pair path. */
    @Test
    void theIndexFindsWhatComparingAllPairsFindsOnAnyNumberOfThreads() {
        Random random = new Random(7);
        List<String[]> examples = LanguageExamplesTest.examples()
                .map(example -> example.split("\\|", -1))
                .toList();
        List<Claim> claims = new ArrayList<>();
        List<Utterance> utterances = new ArrayList<>();
        for (int i = 0; i < 400; i++) {
            String[] example = examples.get(random.nextInt(examples.size()));
            List<String> words = new ArrayList<>(List.of(example[3].strip().split(" ", -1)));
            if (random.nextBoolean()) {
                Collections.shuffle(words, random);
            }
            utterances.add(said(example[1].strip(), String.join(" ", words)));
            if (i < 40) {
                claims.add(new Claim(example[2].strip(), random.nextBoolean()));
            }
        }
        MentionReader reader = new MentionReader(ANALYZER, List.of(), claims);

        List<Bearing> allPairs = IntStream.range(0, claims.size())
                .boxed()
                .flatMap(claim -> reader.with(utterances, 1).explain(claim).stream())
                .filter(bearing -> bearing.stance() != Stance.UNRELATED)
                .sorted(Comparator.comparingInt(Bearing::utterance).thenComparingInt(Bearing::claim))
                .toList();

        assertThat(allPairs)
                .hasSizeGreaterThan(20)
                .isEqualTo(reader.with(utterances, 1).read())
                .isEqualTo(reader.with(utterances, 2).read());
    }

    private static List<Reason> reasons(String fact, Utterance... utterances) {
        return reader(fact).with(List.of(utterances), 1).explain(0).stream()
                .map(Bearing::reason)
                .toList();
    }

    private static MentionReader reader(String fact) {
        return new MentionReader(ANALYZER, List.of(), List.of(new Claim(fact, true)));
    }

    private static Utterance said(String speaker, String words) {
        return new Utterance(words, null, false, null, speaker, null, "home", false, false, Instant.EPOCH);
    }
}
