package dreamlog.ops.hermes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.events.log.PrivateFiles;
import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.ops.install.Job;
import dreamlog.ops.install.Role;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.home.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A temporary home that the real Hermes works on. */
final class RealHermes implements AutoCloseable {
    static final Path BIN = Path.of(System.getProperty("hermes.venv"), "bin");
    static final Path PYTHON = BIN.resolve("python");

    final Path home;
    final Programs programs;
    final StandInModel model = new StandInModel();
    private final Path outsideHosts;

    RealHermes(Path scratch) throws IOException {
        home = Files.createDirectories(scratch.resolve("Noor's home"));
        programs = new Programs(scratch);
        programs.environment.put("HERMES_HOME", home.toString());
        programs.environment.put("HERMES_DISABLE_LAZY_INSTALLS", "1");
        outsideHosts = scratch.resolve("outside-hosts.txt");
        programs.environment.put("OUTSIDE_HOSTS", outsideHosts.toString());
        programs.environment.merge("PATH", BIN.toString(), (path, bin) -> bin + ":" + path);
        configure("memory: {provider: holographic}");
    }

    /** Hermes's config: the stand-in model, no look-ups, and these lines. */
    void configure(String lines) throws IOException {
        write("config.yaml", """
                timezone: UTC
                model: {provider: custom, default: stand-in, base_url: "%s", api_key: none, context_length: 128000}
                model_catalog: {enabled: false}
                security: {allow_lazy_installs: false, tirith_enabled: false}
                %s
                """.formatted(model.url(), lines));
    }

    /** Both memory files, as one text. */
    String memory() {
        return Stream.of("USER.md", "MEMORY.md")
                .flatMap(name -> TextFiles.read(home.resolve("memories/" + name), TextFiles.MIB).stream())
                .collect(Collectors.joining());
    }

    void write(String path, String content) {
        try {
            PrivateFiles.replace(home.resolve(path), content.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String drive(String... arguments) {
        Stream<Object> program = Stream.of(
                PYTHON,
                Path.of("src/test/resources/dreamlog/ops/hermes/drive.py").toAbsolutePath());
        return programs.succeed(Stream.concat(program, Arrays.stream(arguments)).toArray())
                .out()
                .strip();
    }

    /** Stores the fact about the studio, which Noor then confirms on four days. */
    void confirmTheStudio() {
        drive("add_fact", HomeTest.STUDIO);
        drive("say_on", HomeTest.STILL, "8", "6", "4", "2");
    }

    void tick(Role... due) {
        drive(Stream.concat(Stream.of("tick"), Arrays.stream(due).map(Role::script))
                .toArray(String[]::new));
    }

    List<Job> jobs() {
        return Job.allIn(new Home(home));
    }

    Job job(Role role) {
        return jobs().stream().filter(job -> job.role() == role).findFirst().orElseThrow();
    }

    /** Runs the copy that is installed in the home. */
    Cli.Run dreamlog(String... arguments) {
        return programs.run(
                Stream.concat(Stream.of(home.resolve("plugin-data/dreamlog/dreamlog")), Arrays.stream(arguments))
                        .toArray());
    }

    @Override
    public void close() {
        model.close();
        assertThat(outsideHosts.toFile())
                .satisfiesAnyOf(
                        file -> assertThat(file).doesNotExist(),
                        file -> assertThat(file).hasContent(""));
    }
}
