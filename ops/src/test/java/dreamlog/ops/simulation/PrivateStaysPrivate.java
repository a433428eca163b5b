package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.recall.PluginFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * No word or count of a chat reaches somebody who may not see it: not in a note, a reply, the plugin's file, a request to the model
 * or a memory file.
 */
final class PrivateStaysPrivate implements Invariant {
    private static final Pattern DAYS = Pattern.compile("said on (\\d+) day");
    private static final Pattern UNREAD = Pattern.compile("Unread messages(?: here)?: (\\d+)");

    private final World world;
    private final Conversation conversation;
    private final ScriptedHermes hermes;
    /** The words that memory holds or has held, and so every chat's prompt. */
    private final Set<String> published = new TreeSet<>();

    private final List<Map.Entry<String, String>> shown = new ArrayList<>();

    PrivateStaysPrivate(World world, Conversation conversation, ScriptedHermes hermes) {
        this.world = world;
        this.conversation = conversation;
        this.hermes = hermes;
    }

    void shown(String chat, String text) {
        shown.add(Map.entry(chat, text));
    }

    @Override
    public void afterCommand() {
        Set<String> inMemory = Conversation.wordsIn(hermes.memory().toString());
        assertThat(inMemory)
                .as("the words in memory, beside those that a group has heard")
                .isSubsetOf(wordsOf(conversation.all().filter(said -> Conversation.isGroup(said.chat()))));
        published.addAll(inMemory);
        hermes.takeRequests().forEach(this::sent);
        recallable();
        shown.forEach(one -> one.getValue().lines().forEach(line -> check(one.getKey(), line)));
        shown.clear();
    }

    /** A request is that chat's whose messages it has read. A stored fact goes apart from any chat, to be stated by it. */
    private void sent(JsonNode request) {
        request.path("messages")
                .valueStream()
                .filter(message -> !message.has("context"))
                .flatMap(message -> conversation
                        .all()
                        .filter(said -> said.text().equals(message.path("text").asText())))
                .map(Conversation.Said::chat)
                .distinct()
                .forEach(chat -> shown(chat, request.toString().replace(Conversation.STORED, "")));
    }

    /** The brief, and all that recall could find. */
    private void recallable() {
        PluginFile file = PluginFile.in(world.home.root());
        for (String place : file.places()) {
            String chat = place.isEmpty() ? Person.NOOR.account : place.replaceFirst(".*:", "");
            file.toldIn(place).forEach(line -> shown(chat, line));
        }
    }

    private void check(String chat, String line) {
        List<Conversation.Said> seen = conversation.seenIn(chat);
        Set<String> words = Conversation.wordsIn(line);
        Set<String> hidden = new TreeSet<>(words);
        hidden.removeAll(wordsOf(seen.stream()));
        hidden.removeAll(published);
        hidden.removeIf(word -> word.equals(Conversation.STORED) && chat.equals(Person.NOOR.account));
        assertThat(hidden)
                .as("the words of other chats that %s was shown in: %s", chat, line)
                .isEmpty();

        // A model that echoes takes any message for evidence.
        long days = seen.stream()
                .filter(said -> words.isEmpty()
                        || hermes.echoed(said.text())
                        || !Collections.disjoint(words, Conversation.wordsIn(said.text())))
                .map(Conversation.Said::day)
                .distinct()
                .count();
        assertAtMost(DAYS, days, chat, line);
        assertAtMost(UNREAD, seen.size(), chat, line);
    }

    private static void assertAtMost(Pattern count, long most, String chat, String line) {
        count.matcher(line)
                .results()
                .forEach(found -> assertThat(Long.parseLong(found.group(1)))
                        .as("a count that %s was shown in: %s", chat, line)
                        .isLessThanOrEqualTo(most));
    }

    private static Set<String> wordsOf(Stream<Conversation.Said> said) {
        return Conversation.wordsIn(said.map(Conversation.Said::text).collect(Collectors.joining("\n")));
    }
}
