package dreamlog.projections.language;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import org.junit.jupiter.params.provider.ValueSource;

/** Any text gives tokens in order and within it, and every quantity is a number that can be compared. */
class NumeralsFuzzTest {
    private static final Analyzer ANALYZER = new Analyzer(WordSettings.DEFAULT);

    @ValueSource(
            strings = {
                "1,850 or 54 000 or 2,5к at 19:00 on 2026-03-14, 14.03.2026, v1.2.3",
                "twenty five hundred and three million",
                "полторы тысячи",
                "房租一千六百五，周一、三、五，5月，两万零三百",
                "１２３ ٣٤ ๕ 三万円 오만 원"
            })
    @FuzzTest
    void tokensLieInTheTextAndQuantitiesAreFinite(@NotNull String text) {

        int end = 0;
        for (Token token : ANALYZER.tokens(text)) {
            assertThat(token.range().start()).isBetween(end, token.range().end() - 1);
            end = token.range().end();
            if (token.quantity() != null) {
                assertThat(token.quantity().value()).isFinite().isNotNegative();
            }
        }
        assertThat(end).isLessThanOrEqualTo(text.length());
    }
}
