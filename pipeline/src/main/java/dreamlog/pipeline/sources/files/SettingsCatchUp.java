package dreamlog.pipeline.sources.files;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.EventJson;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.SettingsChanged;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Records the settings in force whenever they differ from the last recorded ones. */
public final class SettingsCatchUp {
    private SettingsCatchUp() {}

    public static void run(Context context, Journal journal) {
        Optional<SettingsChanged> last = journal.ledger().recordedSettings();
        Map<String, JsonNode> plain = new TreeMap<>(context.settings().byKey());
        Setting.PERSONAL.forEach(setting -> plain.remove(setting.key()));
        // It is a name. What it means is recorded without one.
        plain.remove(Setting.OWNER.key());
        PeopleCatchUp.run(context, journal);
        EntryCopier copier = new EntryCopier(
                journal,
                last.stream()
                        .flatMap(known -> known.personal().values().stream())
                        .flatMap(List::stream));
        // Compared as JSON, since a number that comes back from the log may be of another Java type.
        Predicate<SettingsChanged> unchanged =
                now -> last.filter(known -> known.personal().equals(now.personal())
                                && Arrays.equals(EventJson.write(known.values()), EventJson.write(plain)))
                        .isPresent();
        copier.appendUnless(unchanged, seal -> {
            Map<String, List<Entry>> personal = new TreeMap<>();
            for (Setting setting : Setting.PERSONAL) {
                JsonNode list = context.settings().get(setting);
                if (!list.equals(setting.byDefault())) {
                    personal.put(
                            setting.key(),
                            list.valueStream()
                                    .limit(1000)
                                    .map(Json::line)
                                    .map(seal)
                                    .toList());
                }
            }
            return new SettingsChanged(context.now(), plain, personal);
        });
    }
}
