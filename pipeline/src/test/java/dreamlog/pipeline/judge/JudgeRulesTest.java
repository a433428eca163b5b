package dreamlog.pipeline.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.events.Finding.Mention;
import dreamlog.events.TextId;
import dreamlog.projections.ledger.Health;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JudgeRulesTest {
    private static final Mention MENTION =
            new Mention(TextId.of(1, 0), 2, true, "restated", List.of(), List.of(), null, null, null);

    private static Clearance clearance(String fact, String words) {
        return Clearance.of(fact, words, "", MENTION, false);
    }

    @Test
    void theReferencesCacheKeyIsReproduced() {
        String key = "a10d00b43fc466e3901a54a737efa161:638c841d40468d09ebdd123564f17b0a";

        assertThat(ReferenceKeys.key(
                        "7", "Mara keeps bees", "s1", ReferenceKeys.asPythonPrints(1790000000.5), "My bees swarmed"))
                .isEqualTo(key);
        assertThat(ReferenceKeys.key(
                        "7",
                        "Mara keeps bees",
                        "s1",
                        "0",
                        "[Replying to: x] [The user sent a voice message~ It says: \"My bees\"] www.a.b swarmed"))
                .endsWith(key.substring(32));
        assertThat(ReferenceKeys.asPythonPrints(1790000000.0)).isEqualTo("1790000000.0");
    }

    @Test
    void aFactMayHave400CodePoints() {
        assertThat(clearance("🐝".repeat(400), "bees").hold()).isNull();
        assertThat(clearance("🐝".repeat(401), "bees").hold()).isEqualTo(HoldReason.LENGTH);
    }

    @Test
    void linksGoButDomainsAndAddressesStay() {
        assertThat(clearance("bees", "a.org\u00a0me@a.org and/or 1.5/2 a.org/x [b] ok")
                        .question()
                        .words())
                .isEqualTo("a.org me@a.org and/or 1.5/2 ok");
        assertThat(clearance("my password is Zq81xKv93!pW", "[photo] https://a.org")
                        .hold())
                .isEqualTo(HoldReason.EMPTY);
    }

    /** D is a degraded night and H a healthy one; in lower case it reruns the date before. */
    @ParameterizedTest
    @CsvSource({
        "DDDD,..3.",
        "DDHD,...3",
        "DDHHDD,......",
        "DddD,....",
        "DDhD,....",
        "DDDDDDDDDD,..3......X",
        "DDDHHDDDDD,..3......5"
    })
    void healthAlertsFromTheThirdDegradedNightAndThenWeekly(String nights, String alerts) {
        Health health = Health.NEW;
        Instant now = Instant.EPOCH;
        StringBuilder raised = new StringBuilder();
        for (int i = 0; i < nights.length(); i++) {
            now = now.plus(Duration.ofDays(Character.isUpperCase(nights.charAt(i)) ? 1 : 0));
            LocalDate date = LocalDate.ofInstant(now, ZoneOffset.UTC);
            String degraded = Character.toUpperCase(nights.charAt(i)) == 'D' ? "down" : null;
            raised.append(".123456789X".charAt(health.alertNights(date, now, degraded)));
            health = health.after(date, now, degraded);
        }

        assertThat(raised).hasToString(alerts);
    }
}
