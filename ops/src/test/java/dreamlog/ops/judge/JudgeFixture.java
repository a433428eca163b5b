package dreamlog.ops.judge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.projections.settings.Settings;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a home of its own. */
abstract class JudgeFixture {
    @TempDir
    Path folder;

    JudgedHome home;
    FakeProvider provider;

    @BeforeEach
    void open() {
        home = new JudgedHome(folder.resolve("home"));
        provider = home.provider;
    }

    @AfterEach
    void close() {
        home.close();
    }

    /** Asserts that the object has these members, given as JSON in single quotes. */
    static void has(JsonNode actual, String members) {
        Settings.json("{" + members.replace('\'', '"') + "}")
                .orElseThrow()
                .properties()
                .forEach(member -> assertThat(actual.path(member.getKey()).toString())
                        .as("%s of %s", member.getKey(), actual)
                        .isEqualTo(member.getValue().toString()));
    }
}
