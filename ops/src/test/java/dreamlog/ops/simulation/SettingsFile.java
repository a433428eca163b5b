package dreamlog.ops.simulation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.sample.HermesHome;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The home's {@code dreaming.json}, and the values that a simulation may give its keys. */
final class SettingsFile {
    private static final String ONE_GROUP = "[\"" + SampleSessions.GROUP + "\"]";
    private static final String BOTH_GROUPS = "[\"" + SampleSessions.GROUP + "\", \"" + Chats.CLUB + "\"]";

    /** The first value of each is the one to start with. */
    private static final Map<Setting, List<String>> CHOICES = new EnumMap<>(Map.ofEntries(
            Map.entry(
                    Setting.TIMEZONE, List.of("\"Europe/Lisbon\"", "\"Pacific/Auckland\"", "\"America/Los_Angeles\"")),
            Map.entry(Setting.TRUSTED_CHAT_IDS, List.of(ONE_GROUP, BOTH_GROUPS)),
            Map.entry(Setting.TRUST_PRIVATE_CHATS, List.of("true", "false")),
            Map.entry(Setting.CORROBORATION_DAYS, List.of("60", "10", "200")),
            Map.entry(Setting.ENTRY_DECAY_DAYS, List.of("20", "60")),
            Map.entry(Setting.MIN_SCORE, List.of("0.4", "0.55")),
            Map.entry(Setting.QUESTIONS_PER_NIGHT, List.of("1", "3")),
            Map.entry(Setting.DIARY_KEEP, List.of("3", "90")),
            Map.entry(Setting.EXTRACT_MIN_MESSAGES, List.of("2")),
            Map.entry(Setting.EXTRACT_BACKFILL_DAYS, List.of("10", "60")),
            Map.entry(Setting.KEEP_DELETED_TEXT, List.of("false", "true")),
            Map.entry(Setting.JUDGE_MODE, List.of("\"veto\"", "\"shadow\"", "\"off\"")),
            Map.entry(Setting.JUDGE_TAU, List.of("0.5", "0.99")),
            Map.entry(Setting.JUDGE_SEND_FROM, List.of("\"trusted\"")),
            Map.entry(Setting.JUDGE_SEND_SOURCES, List.of("[\"telegram\"]"))));

    private final HermesHome home;
    private final Map<Setting, String> values = new EnumMap<>(Setting.class);

    SettingsFile(HermesHome home) {
        this.home = home;
        CHOICES.forEach((setting, choices) -> values.put(setting, choices.get(0)));
        write();
    }

    /** Returns the assignment that it made. Trust and windows change most, since they decide what is copied. */
    String changeOne(Dice dice) {
        Setting setting = dice.among(
                dice.oneIn(2)
                        ? List.of(Setting.TRUSTED_CHAT_IDS, Setting.CORROBORATION_DAYS, Setting.JUDGE_MODE)
                        : List.copyOf(CHOICES.keySet()));
        values.put(setting, dice.among(requireNonNull(CHOICES.get(setting))));
        write();
        return setting.key() + "=" + values.get(setting);
    }

    boolean trusts(String chat) {
        return chat.equals(Chats.DIRECT)
                ? "true".equals(values.get(Setting.TRUST_PRIVATE_CHATS))
                : requireNonNull(values.get(Setting.TRUSTED_CHAT_IDS)).contains(chat);
    }

    private void write() {
        ObjectNode file = Json.object();
        values.forEach((setting, value) -> {
            String[] path = setting.key().split("\\.", -1);
            (path.length == 1 ? file : file.withObjectProperty(path[0]))
                    .set(path[path.length - 1], Settings.json(value).orElseThrow());
        });
        home.write("dreaming.json", Json.line(file));
    }
}
