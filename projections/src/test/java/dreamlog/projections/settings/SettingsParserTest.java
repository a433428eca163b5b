package dreamlog.projections.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dreamlog.events.BadUsage;
import dreamlog.events.Chat;
import dreamlog.projections.text.Fingerprints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsParserTest {
    private final List<String> warnings = new ArrayList<>();

    private Settings parse(String json, String... variables) {
        Map<String, String> environment = new HashMap<>();
        for (int i = 0; i < variables.length; i += 2) {
            environment.put(variables[i], variables[i + 1]);
        }
        return SettingsParser.parse(
                Settings.json(json.replace('\'', '"')).orElseThrow(),
                key -> "",
                environment,
                Map.of(),
                Map.of(),
                warnings::add);
    }

    @Test
    void everyDefaultIsAllowed() {
        assertThat(Setting.values())
                .allMatch(setting -> setting.byDefault().isNull()
                        || setting.allowed().read(setting.byDefault()).isPresent());
    }

    @Test
    void anUnusableSettingIsNamedWithWhatIsAllowed() {
        assertThatThrownBy(() -> parse("{'windows':{'themes_days':'soon'}}"))
                .isInstanceOf(BadUsage.class)
                .hasMessageContaining("windows.themes_days must be a whole number of 1 or more");
    }

    @ParameterizedTest
    @CsvSource({
        "{'trusted_chats_ids':[]},trusted_chat_ids",
        "{'gates':{'min_scor':1}},gates.min_score",
        "{'min_score':1},gates.min_score",
        "{'gats':{}},gates"
    })
    void aMisspeltKeyGetsASuggestion(String json, String meant) {
        parse(json);

        assertThat(warnings).singleElement().asString().endsWith("Did you mean " + meant + "?");
    }

    @Test
    void aTrustSwitchOfTheWrongTypeIsOffAndLeavesItsNeighbourAlone() {
        Settings settings =
                parse("{'trust_private_chats':'false','pending':{'alert_min':'x','alert_days':'3'},'_comment':1}");

        assertThat(settings.on(Setting.TRUST_PRIVATE_CHATS)).isFalse();
        assertThat(settings.whole(Setting.PENDING_ALERT_MIN)).isEqualTo(5);
        assertThat(settings.whole(Setting.PENDING_ALERT_DAYS)).isEqualTo(3);
        assertThat(warnings).hasSize(2);
    }

    @Test
    void theEnvironmentWinsAndAnEmptyListIsOne() {
        Settings settings = parse(
                "{'trusted_chat_ids':[-1],'gates':{'min_score':0.7},'timezone':' asia/tokyo '}",
                "DREAM_TRUSTED_CHAT_IDS",
                "",
                "DREAM_MIN_SCORE",
                "0,4",
                "DREAM_EXCLUDED_THREADS",
                "-1:7, -1:8",
                "DREAM_MIN_MENTIONS",
                "many");

        assertThat(settings.list(Setting.TRUSTED_CHAT_IDS)).isEmpty();
        assertThat(settings.number(Setting.MIN_SCORE)).isEqualTo(0.4);
        assertThat(settings.get(Setting.EXCLUDED_THREADS)).hasToString("{\"-1\":[\"7\",\"8\"]}");
        assertThat(settings.zone().getId()).isEqualTo("Asia/Tokyo");
        assertThat(warnings).singleElement().asString().contains("DREAM_MIN_MENTIONS");
    }

    @ParameterizedTest
    @CsvSource({
        "telegram,-1,group,,true",
        "telegram,-1,group,7,false",
        "telegram,-2,group,,false",
        "telegram,5,dm,,true",
        "cli,,,,true",
        "cron,-1,group,,false",
        "webhook,,,,false",
        "invented,,,,false",
        "telegram,9,odd,,false",
        "slack,5,dm,,false"
    })
    void whoseSpeechCounts(String source, String id, String type, String thread, boolean counts) {
        ChatTrust trust = new ChatTrust(
                parse("{'trusted_chat_ids':[-1],'excluded_threads':{'-1':[7]},'untrusted_sources':['Slack']}"));

        assertThat(trust.trusts(new Chat(source, id, type, thread))).isEqualTo(counts);
    }

    @Test
    void fingerprintsAreThoseOfHermesDreaming() {
        assertThat(Fingerprints.plain("Tomas  keeps bees behind the Garage.")).isEqualTo("3eab8c966ac11602");
        assertThat(Fingerprints.plain("Пётр печёт хлеб")).isEqualTo("71be4721772cebcd");
    }
}
