package dreamlog.ops.cases;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.Cli;
import dreamlog.ops.reader.ScriptedModel;
import dreamlog.ops.recall.PluginFile;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.projections.rendering.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;

/** A home with two trusted groups, where people speak from their accounts or under a bare name, and recall is on. */
abstract class SharedHome extends ReadHome {
    static final String FAMILY = SampleSessions.GROUP;
    static final String CLUB = "-1002";
    static final String SAM = "5503";
    static final String STRANGER = "7701";

    @BeforeEach
    void trustBothGroups() {
        settings(PEOPLE + ",", "auto");
    }

    /** @param people members of the config, each before a comma */
    void settings(String people, String mode) {
        home.write("dreaming.json", """
            {"trusted_chat_ids": ["%s", "%s"], %s "apply": {"mode": "%s"}, "recall": {"enabled": true},
            "reader": {"mode": "on", %s}}""".formatted(FAMILY, CLUB, people, mode, model.settings()));
    }

    /** From a session of the speaker's own, in a group or in private. */
    void says(String chat, String account, String name, String words, int... days) {
        String session = chat + " " + account;
        boolean group = chat.startsWith("-");
        home.sessions()
                .db()
                .run(
                        "INSERT OR IGNORE INTO sessions (id, source, chat_id, chat_type, user_id, session_key, origin_json)"
                                + " VALUES (?, 'telegram', ?, ?, ?, ?, json_object('user_name', ?))",
                        session,
                        chat,
                        group ? "group" : "dm",
                        account,
                        "agent:main:telegram:" + (group ? "group:" + chat + ":" + account : "dm:" + chat),
                        name);
        Arrays.stream(days).forEach(day -> home.sessions().row(session, "user", words, Cli.day(day)));
    }

    /** From a session that the whole group shares, which gives no account. */
    void saysByName(String group, String name, String words, int... days) {
        String session = home.sessions().session("shared" + group, "telegram", group);
        Arrays.stream(days)
                .forEach(day -> home.sessions().row(session, "user", "[" + name + "] " + words, Cli.day(day)));
    }

    void profile(String... entries) {
        home.write("memories/USER.md", String.join("\n§\n", entries));
    }

    /** The reply to {@code /dream}. */
    String reply(String chat, String account, String words, String... flags) {
        List<String> arguments = new ArrayList<>(
                List.of("chat", "--json", "--platform=telegram", "--chat=" + chat, "--user=" + account));
        arguments.addAll(chat.startsWith("-") ? List.of("--group") : List.of());
        arguments.addAll(List.of(flags));
        arguments.addAll(List.of("--", words));
        return cli.run(arguments.toArray(String[]::new)).json().path("reply").asText();
    }

    /** All that somebody can look up about some words, themselves or through the agent's tool. */
    String lookUp(String chat, String account, String words) {
        return String.join(
                "\n",
                reply(chat, account, ""),
                reply(chat, account, "list"),
                reply(chat, account, "why " + words),
                reply(chat, account, "why " + words, "--tool"));
    }

    /** Says yes to every proposal that there is, shown or not. */
    void yesToAll(String chat, String account) {
        cli.json("proposals").findValuesAsText("proposal").forEach(name -> reply(chat, account, "yes " + name));
    }

    /** The last D-number in a reply or a note. */
    static String numberIn(String text) {
        List<String> numbers = Pattern.compile("D-\\d+")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
        assertThat(numbers).as(text).isNotEmpty();
        return numbers.get(numbers.size() - 1);
    }

    /** What the plugin's file lets it add to a turn in a chat. */
    String recalled(String chat, String account) {
        return PluginFile.in(root)
                .toldIn(chat.isEmpty() ? "" : chat.startsWith("-") ? "group telegram:" + chat : "telegram:" + account)
                .toString();
    }

    /** Reads each message that holds the cue as bearing on the fact, if the request lists it. {@code now} may be empty. */
    static Function<JsonNode, String> reading(String cue, String reading, String fact, String now) {
        return request -> {
            ObjectNode answer = Json.object();
            answer.putArray("known");
            for (JsonNode message : request.path("messages")) {
                if (!message.has("context") && message.path("text").asText().contains(cue)) {
                    ScriptedModel.idOf(request, fact).ifPresent(id -> {
                        ObjectNode item = answer.withArrayProperty("known")
                                .addObject()
                                .put("fact", id)
                                .put("message", message.path("id").asText())
                                .put("reading", reading)
                                .put("quote", cue);
                        if (!now.isEmpty()) {
                            item.put("now", now);
                        }
                    });
                }
            }
            return Json.line(answer);
        };
    }
}
