package dreamlog.projections.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ItemsTest {
    private static List<String> items(String entry) {
        return Items.of(entry).stream().map(item -> item.alone(entry)).toList();
    }

    @Test
    void anEntryOfSeveralSentencesOrLinesIsOneItem() {
        assertThat(items("Staging runs postgres 15. Needs the VPN.\nAsk Ana first."))
                .containsExactly("Staging runs postgres 15. Needs the VPN. Ask Ana first.");
    }

    @Test
    void eachBulletOfADocumentHasItsHeadingsAndItsOwnBullets() {
        assertThat(
                        items(
                                "# People\n## Ilya\n- Plays chess\n  - on Fridays\n\n---\n## Ana\n**Allergies:**\n* Nuts\n* Latex\n# Home\nThe boiler is in the loft"))
                .containsExactly(
                        "People > Ilya: Plays chess - on Fridays",
                        "People > Ana > Allergies: Nuts",
                        "People > Ana > Allergies: Latex",
                        "Home: The boiler is in the loft");
    }

    @Test
    void labelledFieldsAreClaimsButAPipeAndATableAreNot() {
        assertThat(Stream.of("Name: Noor | Role: nurse", "Run `ps | grep java` first", "| Host | Port: 22 |")
                        .map(entry -> Claims.of(entry).size()))
                .containsExactly(2, 1, 1);
    }
}
