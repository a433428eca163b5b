package dreamlog.projections.themes;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import dreamlog.projections.screen.Screen;
import java.util.List;
import org.junit.jupiter.api.Test;

class ThemesTest {
    private final Analyzer analyzer = new Analyzer(WordSettings.DEFAULT);
    private final List<String> messages = List.of(
            "honestly the kiln is slow, ask Noor",
            "honestly my kiln cracked, told Noor",
            "a kiln for Noor, honestly",
            "walked with Quillibet",
            "fed Quillibet",
            "where is Quillibet",
            "vet saw Quillibet https://example.org/kiln");

    @Test
    void findsNamesAndThingsButNotFrequentWordsOrSpeakers() {
        List<Theme> themes = find(messages, List.of(), List.of("Noor"));

        assertThat(themes)
                .map(theme -> theme.word().of(messages.get(theme.message())) + theme.mentions())
                .containsExactly("Quillibet4", "kiln3");
    }

    @Test
    void whatHasAFactIsNoTheme() {
        assertThat(find(messages, List.of("Noor's cat is Quillibet", "There are two kilns"), List.of()))
                .isEmpty();
    }

    @Test
    void unsafeMessagesAndTheDepthsOfAPasteDoNotCount() {
        List<String> chat = List.of("the kiln", "my kiln", "the kiln pin is 4821", "so ".repeat(200) + "the kiln");

        assertThat(find(chat, List.of(), List.of())).isEmpty();
    }

    private List<Theme> find(List<String> messages, List<String> known, List<String> speakers) {
        return Themes.find(
                analyzer,
                messages,
                known,
                speakers,
                text -> Screen.hazardOf(text).isPresent());
    }
}
