package dreamlog.projections.report.rendering;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import java.util.stream.Collectors;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a person wrote in the diary survives being cut into sections and joined again. */
class DiaryPagesFuzzTest {
    private static final String HEADING = "### Сон";

    @ValueSource(
            strings = {
                "# Dreams\n\n## Dream 2026-11-02\n14 days" + Diary.SIGNATURE
                        + "\n- a line\n## Dream 2026-11-03\r\nmine\r\n",
                "\uFEFF### Сон 2026-11-02\n" + Diary.SIGNATURE + "\n### Other 2026-11-04\nx" + Diary.SIGNATURE
            })
    @FuzzTest
    void sectionsAddUpToTheTextAndJoiningSettles(@NotNull String text) {

        DiaryPages pages = DiaryPages.parse(text, HEADING);

        assertThat(pages.preamble()
                        + pages.sections().stream().map(DiaryPages.Dated::text).collect(Collectors.joining()))
                .isEqualTo(text);
        assertThat(pages.text().replace("\n", "")).isEqualTo(text.replace("\n", ""));
        DiaryPages again = DiaryPages.parse(pages.text(), HEADING);
        assertThat(again.text()).isEqualTo(pages.text());
        assertThat(again.sections().stream().map(DiaryPages.Dated::date).toList())
                .isEqualTo(pages.sections().stream().map(DiaryPages.Dated::date).toList());
    }
}
