package dreamlog.projections.reading.rules;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlainAnswersTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "yes D-17|{17=YES}",
                "D-17 yes|{17=YES}",
                "Yes, merge d-17|{17=YES}",
                "нет, D-17 разные|{17=NO}",
                "да D-17|{17=YES}",
                "D-17 不是|{17=NO}",
                "no, D-17 are not the same|{17=NO}",
                "yes D-17, no D-18|{17=YES, 18=NO}",
                "yes D-17?|{}",
                "should I say yes to D-17|{}",
                "no idea about D-17|{}",
                "yes but don't merge D-17|{}",
                "he wrote \"yes D-17\"|{}",
                "what is D-17|{}",
                "yes|{}",
                "No, gate D12|{}",
                "Yes, vitamin D3|{}",
                "yes D17|{}",
                "No, gate D-12|{}",
                "Yes, D-3 drops|{}",
                "No, it's D-12|{}",
                "No, we're at D-12|{}",
                "Yes, I take D-3|{}",
                "Yes D-12. Boarding starts soon|{}",
                "Нет, выход D-12|{}",
                "是，维生素D-3|{}",
                "yes D-12b|{}",
                "Yes to D-17 and D-18, thanks!|{17=YES, 18=YES}",
                "no D-17, keep|{17=NO}",
                "Ja, D-17 bitte|{17=YES}",
                "yes, the HD-17 cable|{}",
                "if yes D-17|{}"
            })
    void onlyAPlainAnswerCounts(String words, String answers) {
        assertThat(PlainAnswers.in(words)).hasToString(answers);
    }
}
