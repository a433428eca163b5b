package dreamlog.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.events.EventJson;
import dreamlog.events.Section;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.main.Main;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** Keeps the manual's references in step with the code, in both directions. */
class ManualTest {
    private static final Path DOCS = Path.of("..", "docs");
    private static final Set<String> EVERYWHERE = Set.of("--home", "--hermes-home", "--json", "--help");

    private static Stream<CommandLine> leaves(CommandLine command) {
        return command.getSubcommands().isEmpty()
                ? Stream.of(command)
                : command.getSubcommands().values().stream().flatMap(ManualTest::leaves);
    }

    private static Stream<String> matches(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(found -> found.group(1));
    }

    @Test
    void everyCommandHasItsRowsWithExactlyItsFlags() throws IOException {
        List<String> rows = Files.readAllLines(DOCS.resolve("commands.md")).stream()
                .filter(line -> line.startsWith("| `"))
                .toList();
        List<String> described = new ArrayList<>();
        Shell shell = new Shell(Map.of(), Clock.systemUTC(), System.in, System.out, System.err, false);

        leaves(Main.commandLine(shell)).forEach(command -> {
            String name = command.getCommandSpec().qualifiedName().substring("dreamlog ".length());
            List<String> own = rows.stream()
                    .filter(row -> row.matches("\\| `" + name + "[ `].*"))
                    .toList();
            described.addAll(own);
            assertThat(own).as(name).isNotEmpty();
            assertThat(matches("(--[a-z-]+)", String.join("\n", own)).collect(Collectors.toSet()))
                    .as(name)
                    .containsExactlyInAnyOrderElementsOf(command.getCommandSpec().options().stream()
                            .map(option -> option.longestName())
                            .filter(flag -> !EVERYWHERE.contains(flag))
                            .toList());
        });

        assertThat(described).containsExactlyInAnyOrderElementsOf(rows);
    }

    @Test
    void everySettingHasItsRowWithItsDefaultAndVariable() throws IOException {
        String settings = Files.readString(DOCS.resolve("settings.md"));
        String judge = Files.readString(DOCS.resolve("judge.md"));

        assertThat(matches("(?m)^\\| `([a-z_.]+)` \\|", settings))
                .containsExactlyInAnyOrderElementsOf(Stream.of(Setting.values())
                        .map(Setting::key)
                        .filter(key -> !key.startsWith("judge."))
                        .toList());
        for (Setting setting : Setting.values()) {
            if (setting.key().startsWith("judge.")) {
                assertThat(judge).contains("`" + setting.key().substring("judge.".length()) + "`");
                continue;
            }
            String row = matches("(?m)^\\| `" + Pattern.quote(setting.key()) + "` \\|(.*)", settings)
                    .findAny()
                    .orElseThrow();
            String byDefault = row.substring(0, row.indexOf('|')).replace("`", "");
            assertThat(Settings.json(byDefault.isBlank() ? "null" : byDefault))
                    .as(setting.key())
                    .contains(setting.byDefault());
            assertThat(matches("`(DREAM_\\w+)`", row).findAny())
                    .as(setting.key())
                    .isEqualTo(setting.variable());
        }
    }

    @Test
    void everyEventTypeSectionAndGateIsNamed() throws IOException {
        assertThat(Files.readString(DOCS.resolve("architecture.md")))
                .contains(EventJson.typeNames().stream()
                        .map(type -> "`" + type + "`")
                        .toList());
        assertThat(Files.readString(DOCS.resolve("night.md")))
                .contains(Stream.concat(
                                Stream.of(Section.values()).map(Section::key),
                                Stream.of(Obstacle.values()).map(Obstacle::code))
                        .map(name -> "`" + name + "`")
                        .toList());
    }

    @Test
    void theReadmeListsEveryPageAndEveryLinkLeadsSomewhere() throws IOException {
        Path readme = DOCS.resolveSibling("README.md");
        List<Path> pages;
        try (Stream<Path> files = Files.list(DOCS)) {
            pages = files.filter(file -> file.toString().endsWith(".md")).toList();
        }

        assertThat(Files.readString(readme))
                .contains(pages.stream()
                        .map(page -> "(docs/" + page.getFileName() + ")")
                        .toList());
        for (Path page : Stream.concat(Stream.of(readme), pages.stream()).toList()) {
            for (String link :
                    matches("]\\(([^):]+)\\)", Files.readString(page)).toList()) {
                String[] parts = link.split("#", -1);
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                assertThat(target).exists();
                if (parts.length > 1) {
                    assertThat(matches("(?m)^#+ (.*)", Files.readString(target))
                                    .map(heading -> heading.toLowerCase(Locale.ROOT)
                                            .replaceAll("[^\\w -]", "")
                                            .replace(' ', '-')))
                            .as(link)
                            .contains(parts[1]);
                }
            }
        }
    }
}
