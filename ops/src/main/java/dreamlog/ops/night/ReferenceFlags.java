package dreamlog.ops.night;

import dreamlog.pipeline.home.Config;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.SettingsParser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of hermes-dreaming's {@code dream.py} that stand for a setting. */
final class ReferenceFlags {
    @Option(
            names = "--config",
            paramLabel = "FILE",
            order = 100,
            description = "Use this config instead of dreaming.json.")
    @Nullable
    Path config;

    @Option(
            names = "--memory-md",
            paramLabel = "FILE",
            order = 101,
            description = "Use this MEMORY.md, and the USER.md beside it.")
    @Nullable
    Path memory;

    @Option(names = "--window", paramLabel = "DAYS", order = 102, description = "windows.themes_days")
    @Nullable
    String themesDays;

    @Option(names = "--corr-window", paramLabel = "DAYS", order = 103, description = "windows.corroboration_days")
    @Nullable
    String corroborationDays;

    @Option(names = "--md-decay-days", paramLabel = "DAYS", order = 104, description = "windows.md_decay_days")
    @Nullable
    String entryDecayDays;

    @Option(names = "--diary", paramLabel = "FILE", order = 105, description = "diary.path")
    @Nullable
    Path diary;

    @Option(
            names = "--asked-state",
            paramLabel = "FILE",
            order = 106,
            description = "state.asked: a file of hermes-dreaming's to take over.")
    @Nullable
    String asked;

    @Option(names = "--rejected-state", paramLabel = "FILE", order = 107, description = "state.rejected, likewise.")
    @Nullable
    String rejected;

    @Option(names = "--seen-state", paramLabel = "FILE", order = 108, description = "state.seen, likewise.")
    @Nullable
    String seen;

    @Option(names = "--snapshot-state", paramLabel = "FILE", order = 109, description = "state.snapshot, likewise.")
    @Nullable
    String snapshot;

    Config.Flags flags() {
        List<String> assignments = new ArrayList<>();
        BiConsumer<Setting, @Nullable Object> assign = (setting, value) -> {
            if (value != null) {
                assignments.add(setting.key() + "=" + value);
            }
        };
        assign.accept(Setting.THEMES_DAYS, themesDays);
        assign.accept(Setting.CORROBORATION_DAYS, corroborationDays);
        assign.accept(Setting.ENTRY_DECAY_DAYS, entryDecayDays);
        assign.accept(Setting.DIARY_PATH, diary == null ? null : diary.toAbsolutePath());
        assign.accept(Setting.STATE_ASKED, asked);
        assign.accept(Setting.STATE_REJECTED, rejected);
        assign.accept(Setting.STATE_SEEN, seen);
        assign.accept(Setting.STATE_SNAPSHOT, snapshot);
        if (memory != null) {
            Path file = memory.toAbsolutePath();
            assign.accept(
                    Setting.MEMORY_PATHS,
                    Json.line(Json.strings(List.of(
                            file.toString(), file.resolveSibling("USER.md").toString()))));
        }
        return new Config.Flags(config, SettingsParser.assignments(assignments));
    }
}
