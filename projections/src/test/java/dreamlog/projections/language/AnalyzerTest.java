package dreamlog.projections.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnalyzerTest {
    private final Analyzer analyzer = new Analyzer(WordSettings.DEFAULT);

    @Test
    void tokensPointIntoTheTextAsItWasGiven() {
        String text = "😀 Noor’s Vespa, https://example.org/a ёлка";

        assertThat(analyzer.tokens(text))
                .extracting(token -> token.range().of(text))
                .containsExactly("Noor’s", "Vespa", "ёлка");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "it costs 1,850|1850",
                "it is 11.50|11.5",
                "the twenty five|25",
                "a two hundred and fifty|250",
                "за 54 000|54000",
                "взнос 2,5к|2500",
                "полторы тысячи|1500",
                "房租一千六百五|1650",
                "房租三十四|34",
                "房租12万|120000"
            })
    void readsANumberHoweverItIsWritten(String text, double value) {
        List<Token> tokens = analyzer.tokens(text);

        assertThat(tokens.get(tokens.size() - 1).quantity()).isEqualTo(new Quantity(Quantity.Kind.NUMBER, value));
    }

    @ParameterizedTest
    @CsvSource({
        "5月去上海,MONTH,5",
        "12月份搬家,MONTH,12",
        "十一点睡觉,NUMBER,11",
        "二零二六年,NUMBER,2026",
        "一九九八年出生,NUMBER,1998",
        "七八个,NUMBER,7",
        "一亿,NUMBER,1e8"
    })
    void readsChineseMonthsHoursAndYears(String text, Quantity.Kind kind, double value) {
        assertThat(analyzer.tokens(text).get(0).quantity()).isEqualTo(new Quantity(kind, value));
    }

    @Test
    void foldsTraditionalChineseIntoSimplified() {
        assertThat(analyzer.contentStems("對雞蛋過敏"))
                .isEqualTo(analyzer.contentStems("对鸡蛋过敏"))
                .isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource({"the rent is due,en", "купил новый iPhone,ru", "用 iPad 画画,zh"})
    void tellsTheLanguage(String text, String language) {
        assertThat(analyzer.languageOf(text)).isEqualTo(language);
    }

    @Test
    void agentNamesCarryNoMeaning() {
        Analyzer configured = new Analyzer(new WordSettings(List.of("Hermes"), List.of("kiln"), 4, 5, 0));

        assertThat(configured.contentStems("Hermes, the kiln studio")).containsExactly("studio");
    }

    @Test
    void anyTextGivesOrderedTokensWithinItsBounds() {
        Random random = new Random(1);
        String alphabet = "aZé'’ .,:-0912１яЁ我不三千雞のカ한กั\u0301\u00A0\uD83D\uDE00\uD840ͺ\n";
        for (int round = 0; round < 3_000; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(30), 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
            int end = 0;
            for (Token token : analyzer.tokens(text.toString())) {
                assertThat(token.range().start()).isBetween(end, token.range().end() - 1);
                end = token.range().end();
            }
            assertThat(end).isLessThanOrEqualTo(text.length());
        }
    }
}
