package dreamlog.projections.report.deciding;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import java.util.List;
import org.junit.jupiter.params.provider.ValueSource;

/** Any fact, message and entry, one to a line, can be read, decided on and rendered, and always in the same way. */
class NightFuzzTest {

    @ValueSource(
            strings = {
                "Noor rents a studio for 400 a month\nI don't rent the studio, it's 450 now?\nNoor rents a studio for 500",
                "小岚每周三去学陶艺\n我不去学陶艺了，改成周五7点\n小岚每周三都去学陶艺",
                "Гоша пьёт кофе до 5 мая\nесли бы я пил «кофе»… нет, чай\nпароль: abc123xyz"
            })
    @FuzzTest
    void aNightIsAPureFunctionOfItsTexts(@NotNull String text) {

        List<String> lines =
                text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
        if (!lines.isEmpty()) {
            assertThat(night(lines)).isEqualTo(night(lines));
        }
    }

    private static Given.Outcome night(List<String> lines) {
        String last = lines.get(lines.size() - 1);
        Given given = new Given().fact(lines.get(0), 0).fact(last + " too", 1).memory(0, last);
        lines.forEach(line -> given.said("Noor", line, 2, 3));
        return given.decide(4);
    }
}
