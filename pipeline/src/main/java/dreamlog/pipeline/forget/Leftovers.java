package dreamlog.pipeline.forget;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.Failure;
import dreamlog.events.FileEvent.SettingsChanged;
import dreamlog.events.log.LogReader;
import dreamlog.events.log.Position;
import dreamlog.events.log.PrivateFiles;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.projections.report.rendering.DiaryLines;
import dreamlog.projections.report.rendering.DiaryPages;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text that we have written outside the log, for an owner who wants all of it gone. Memory is theirs, and stays. */
public final class Leftovers {
    private final Home home;
    private final Set<String> jobs;
    private final List<Settings> everUsed = new ArrayList<>(List.of(new Settings(Map.of())));

    /** Make it while the jobs and the log still say where to look. Neither a broken config nor a damaged log stops it. */
    public Leftovers(Home home, Map<String, String> environment, Consumer<String> warnings) {
        this.home = home;
        jobs = CronLogs.ourJobs(home);
        Runnable configured = () -> everUsed.add(
                Config.read(home, environment, Config.Flags.NONE, warning -> {}).settings());
        for (Runnable source : List.of(configured, this::addRecorded)) {
            try {
                source.run();
            } catch (Failure e) {
                warnings.accept("If the diary was moved from its usual place, delete it by hand. " + e.getMessage());
            }
        }
    }

    private void addRecorded() {
        if (LogReader.existsIn(home.log())) {
            try (LogReader log = LogReader.open(home.log())) {
                log.read(
                        Position.START,
                        "SettingsChanged"::equals,
                        recorded -> everUsed.add(new Settings(((SettingsChanged) recorded.event()).values())));
            }
        }
    }

    public void delete() {
        Stream.concat(Stream.of(home.report(), home.recall()), paths(Setting.STATE_PROPOSALS))
                .forEach(Leftovers::delete);
        CronLogs.all(home).stream().filter(log -> CronLogs.isOurs(log, jobs)).forEach(Leftovers::delete);
        paths(Setting.DIARY_PATH)
                .flatMap(diary -> Stream.of(diary, diary.resolveSibling(diary.getFileName() + ".archive.md")))
                .forEach(Leftovers::takeOutOurSections);
    }

    private Stream<Path> paths(Setting setting) {
        return everUsed.stream()
                .map(settings -> settings.text(setting))
                .filter(path -> !path.isEmpty())
                .map(home::resolve)
                .distinct();
    }

    /** What a person or another program wrote stays. */
    private static void takeOutOurSections(Path diary) {
        String text = TextFiles.read(diary, 256 * TextFiles.MIB).orElse("");
        DiaryPages pages =
                DiaryPages.parse(text, Setting.DIARY_HEADING.byDefault().asText());
        String rest = pages.preamble()
                + pages.sections().stream()
                        .map(section -> section.ours() ? DiaryLines.addedTo(section) : section.text())
                        .collect(Collectors.joining());
        try {
            if (rest.isBlank()) {
                delete(diary);
            } else {
                PrivateFiles.replace(diary, rest.getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw Failure.ofFile("write", diary, e);
        }
    }

    /** With what a link points to, since that is where we wrote, and the draft that a crash may have left. */
    private static void delete(Path file) {
        try {
            Path target = Files.exists(file) ? file.toRealPath() : file;
            for (Path path : List.of(PrivateFiles.draftOf(target), target, file)) {
                Files.deleteIfExists(path);
            }
        } catch (IOException e) {
            throw Failure.ofFile("delete", file, e);
        }
    }
}
