package dreamlog.projections.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClaimsTest {
    private static List<String> claims(String entry) {
        return Claims.of(entry).stream().map(claim -> claim.of(entry)).toList();
    }

    @Test
    void sentencesClausesAndBulletsAreClaimsAndHeadingsAreNot() {
        assertThat(claims("## Noor\n- Sees Dr. Oyelaran, e.g. on Fridays. Uses v1.2; hates tabs\n\n2. 喜欢茶。不喝酒"))
                .containsExactly("Sees Dr. Oyelaran, e.g. on Fridays.", "Uses v1.2", "hates tabs", "喜欢茶。", "不喝酒");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Has cats. Rides. Swims.  | 1 |        | Has cats. Swims.
            Has cats. Rides. Swims.  | 2 |        | Has cats. Rides.
            Has cats; rides; swims.  | 0 |        | rides; swims.
            Has cats; rides; swims.  | 2 |        | Has cats; rides.
            Has cats; rides; swims.  | 1 | Walks. | Has cats; Walks; swims.
            Has cats. Rides.         | 0 | Hikes  | Hikes. Rides.
            """)
    void anEditTakesOnlyItsOwnSeparator(String entry, int claim, String replacement, String expected) {
        assertThat(Claims.edited(entry, Claims.of(entry).get(claim), replacement))
                .isEqualTo(expected);
    }

    @Test
    void everyOtherClaimSurvivesAnyRemoval() {
        Random random = new Random(7);
        List<String> separators = List.of(". ", "; ", "\n", "\n- ", "\n\n# Heading\n* ", "。");
        for (int round = 0; round < 500; round++) {
            String entry = IntStream.range(0, 2 + random.nextInt(5))
                            .mapToObj(i -> "Claim number" + i + separators.get(random.nextInt(separators.size())))
                            .collect(Collectors.joining())
                    + "Last one";
            List<Claims.Claim> all = Claims.of(entry);
            Claims.Claim going = all.get(random.nextInt(all.size()));

            assertThat(claims(Claims.edited(entry, going, null)).stream().map(text -> text.replaceAll("[.。]", "")))
                    .as(entry)
                    .isEqualTo(all.stream()
                            .filter(one -> !one.equals(going))
                            .map(one -> one.of(entry).replaceAll("[.。]", ""))
                            .toList());
        }
    }
}
