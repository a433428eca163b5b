package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * No memory file changes but on the owner's words or yes, or a person's forget of their own. A write can wait for Hermes, so a
 * ground stays good once it is given.
 */
final class OnlyTheOwnerChangesMemory implements Invariant {
    private final Conversation conversation;
    private final ScriptedHermes hermes;
    private final Set<String> answered = new TreeSet<>();
    private final Set<String> forgotten = new TreeSet<>();
    private List<String> before;

    OnlyTheOwnerChangesMemory(Conversation conversation, ScriptedHermes hermes) {
        this.conversation = conversation;
        this.hermes = hermes;
        before = hermes.memory();
    }

    /** Somebody is about to answer a proposal that has this text, or to fix it. */
    void decides(Person person, String text) {
        if (person == Person.NOOR) {
            answered.addAll(Conversation.wordsIn(text));
        }
    }

    void forgets(Person person, String text) {
        decides(person, text);
        Set<String> words = Conversation.wordsIn(text);
        conversation
                .all()
                .filter(said -> said.by(person))
                .filter(said -> !Collections.disjoint(words, Conversation.wordsIn(said.text())))
                .forEach(said -> forgotten.addAll(Conversation.wordsIn(said.text())));
    }

    @Override
    public void afterCommand() {
        List<String> now = hermes.memory();
        Set<String> mayCome = groundsIn(said -> true);
        Set<String> mayGo = groundsIn(said -> hermes.echoed(said.text())
                || Topic.ALL.stream().anyMatch(topic -> said.text().contains(topic.denial())));
        mayGo.addAll(forgotten);
        for (String entry : before.stream().filter(old -> !now.contains(old)).toList()) {
            assertThat(Conversation.wordsIn(entry))
                    .as("the grounds on which memory lost: %s", entry)
                    .anyMatch(mayGo::contains);
            mayCome.addAll(Conversation.wordsIn(entry));
        }
        for (String entry :
                now.stream().filter(fresh -> !before.contains(fresh)).toList()) {
            assertThat(Conversation.wordsIn(entry))
                    .as("the grounds on which memory gained: %s", entry)
                    .allMatch(mayCome::contains);
        }
        before = now;
    }

    /** The words of the owner's answers, and of these messages of hers. */
    private Set<String> groundsIn(Predicate<Conversation.Said> counts) {
        Set<String> words = new TreeSet<>(answered);
        conversation
                .all()
                .filter(said -> said.by(Person.NOOR))
                .filter(counts)
                .forEach(said -> words.addAll(Conversation.wordsIn(said.text())));
        return words;
    }
}
