package dreamlog.ops.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A setting that keeps chats private and cannot be understood stops all reading, and loses nothing. */
class FailClosedTest extends ReadHome {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        , "exclude_patterns": ["(salary"]       | ''                             | Entry 1 of exclude_patterns
        , "exclude_pattern": ["salary"]         | ''                             | Did you mean exclude_patterns
        , "exclude_chats": ["-1001000000001"]   | ''                             | reader.exclude_chats
        , "trust_private_chat": false           | ''                             | trust_private_chats
        , "privacy": {"excluded_threads": {}}   | ''                             | no setting privacy
        ''                                      | DREAM_EXCLUDED_THREADS=seven   | DREAM_EXCLUDED_THREADS
        ''                                      | DREAM_EXCLUDE_THREADS=-1:7     | DREAM_EXCLUDE_THREADS
        ''                                      | DREAM_UNTRUSTED_SOURCES="slack | .env, line 1
        """)
    void nothingIsCopiedOrSentUntilItIsMended(String members, String variable, String named) {
        said("Noor", "My salary is going up", 1);
        said("Noor", "Off to the pottery", 1);
        reader("on", members);
        home.write(".env", variable);
        assertThat(cli.at(Cli.night(1)).run("night").err()).contains(named);
        cli.run("backfill");
        assertThat(cli.run("gate", "extract").out() + cli.run("log", "--text").out())
                .doesNotContain("going up", "pottery");
        assertThat(model.requests).isEmpty();

        reader("on", ", \"exclude_patterns\": [\"salary\"]");
        home.write(".env", "");
        night(2);
        assertThat(model.requests)
                .singleElement()
                .asString()
                .contains("pottery")
                .doesNotContain("salary");
    }
}
