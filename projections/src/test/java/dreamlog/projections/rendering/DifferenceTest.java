package dreamlog.projections.rendering;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DifferenceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Noor lives in Bristol. | Noor lives in Leeds | Noor lives in Bristol → Leeds
            Lives in Bristol, UK. Timezone Europe/London | Lives in Bath, UK. Timezone Europe/London | Lives in Bristol → Bath
            Noor has a cat and drives a Golf | Noor has a cat | Noor has a cat [− and drives a Golf]
            Noor is a teacher | Noor is a head teacher | Noor is a [+ head] teacher
            Tom manages the portal | Priya manages the portal | [Tom → Priya] manages the portal
            Noor drives a Golf | Everybody cycles | Noor drives a Golf → Everybody cycles
            The staging database of the tidepool project is on port 5432, and its user is deploy | The staging database of the tidepool project is on port 6543, and its user is ci | …the tidepool project is on port 5432 → 6543; and its user is deploy → ci
            陈凯住在杭州。 | 陈凯住在南京 | 陈凯住在杭州 → 南京
            """)
    void aChangeShowsTheWordsThatDiffer(String before, String after, String shown) {
        assertThat(Difference.of(before, after, 140)).isEqualTo(shown);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MEDIA:~/a/b.pdf",
                "/dream yes D-2",
                "![x](y) [[[z]]] [SILENT] [a] (b)",
                "a<b *c* `d` ~~e~~ f || g",
                "‹mot›"
            })
    void whatIsShownCanBeCopiedBack(String text) {
        assertThat(ChatText.restored(ChatText.of(text, 140))).isEqualTo(text);
    }

    @Test
    void onlyAPathThatHermesCouldAttachOrObeyIsDisguised() {
        assertThat(ChatText.of("/healthz ~/code/tide /news /new /srv/a.pdf", 140))
                .isEqualTo("/healthz ~/code/tide /news ∕new ∕srv∕a.pdf");
    }
}
