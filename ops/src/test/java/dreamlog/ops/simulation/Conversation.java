package dreamlog.ops.simulation;

import dreamlog.ops.sample.SampleSessions;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that the {@link Housemates} have said, and who may know of it, worked out with none of Dreamlog's code. Each message ends in
 * a made-up word of its own, so that a quote of it can be told from any other.
 */
final class Conversation {
    /** The made-up word of a stored fact that nobody ever speaks of. */
    static final String STORED = "zolvexa";

    private static final Pattern ASIDE = Pattern.compile("zu[a-z]{4}ka");

    private final World world;
    private final List<Said> all = new ArrayList<>();

    /** @param account null where Hermes gave only a name */
    record Said(String chat, String account, LocalDate day, String text) {
        boolean by(Person person) {
            return person.account.equals(account);
        }
    }

    Conversation(World world) {
        this.world = world;
    }

    static boolean isGroup(String chat) {
        return chat.startsWith("-");
    }

    /** The markers and asides in a text. */
    static Set<String> wordsIn(String text) {
        return Stream.of(
                        Topic.ALL.stream().filter(topic -> topic.isIn(text)).map(Topic::marker),
                        ASIDE.matcher(text).results().map(MatchResult::group),
                        Stream.of(STORED).filter(text::contains))
                .flatMap(words -> words)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** @param byName in a session that the group shares, which gives no account */
    void say(Person person, String chat, boolean byName, String words) {
        int number = all.size();
        String syllables = "badefigolumanepirosutavo";
        String text = words + ", zu" + syllables.substring(number / 12 * 2, number / 12 * 2 + 2)
                + syllables.substring(number % 12 * 2, number % 12 * 2 + 2) + "ka";
        SampleSessions sessions = world.hermes.sessions();
        String session = byName ? sessions.session("shared" + chat, "telegram", chat) : chat + " " + person.account;
        sessions.db()
                .run(
                        "INSERT OR IGNORE INTO sessions (id, source, chat_id, chat_type, user_id, session_key, origin_json)"
                                + " VALUES (?, 'telegram', ?, ?, ?, ?, json_object('user_name', ?))",
                        session,
                        chat,
                        isGroup(chat) ? "group" : "dm",
                        person.account,
                        "agent:main:telegram:"
                                + (isGroup(chat) ? "group:" + chat + ":" + person.account : "dm:" + chat),
                        person.displayed);
        sessions.row(session, "user", (byName ? "[" + person.displayed + "] " : "") + text, world.clock.instant());
        all.add(new Said(
                chat,
                byName ? null : person.account,
                LocalDate.ofInstant(world.clock.instant(), ZoneOffset.UTC),
                text));
        world.note(person + (byName ? ", by name," : "") + " in " + chat + ": " + text);
    }

    Stream<Said> all() {
        return all.stream();
    }

    /** What a chat may see. A person's own chat has their account for its id. */
    List<Said> seenIn(String chat) {
        return all().filter(said -> isGroup(chat)
                        ? said.chat().equals(chat)
                        : chat.equals(said.account())
                                || (isGroup(said.chat()) && (chat.equals(Person.NOOR.account) || wasThere(chat, said))))
                .toList();
    }

    private boolean wasThere(String account, Said said) {
        return all().anyMatch(own -> account.equals(own.account())
                && own.chat().equals(said.chat())
                && !own.day().isBefore(said.day()));
    }
}
