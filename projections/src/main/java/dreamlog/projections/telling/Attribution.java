package dreamlog.projections.telling;

import dreamlog.events.Importance;
import dreamlog.events.Voice;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.people.People;
import dreamlog.projections.reading.model.SenderNames;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.traits.FactTraits;
import java.util.List;
import java.util.Optional;

/** A fact under the heading that says whose it is. Only what a person said of themself stands under their bare name. */
record Attribution(String heading, String claim) {
    /** A stored fact that nobody has told has no tellers. */
    static Attribution of(
            String text,
            List<Voice> tellers,
            Importance.Kind kind,
            SenderNames names,
            People people,
            Analyzer analyzer) {
        List<Voice> speakers = tellers.stream()
                .filter(voice -> !voice.equals(Voice.EVERYWHERE))
                .toList();
        if (speakers.isEmpty()) {
            return new Attribution(
                    tellers.isEmpty() ? "From your fact store, unconfirmed:" : "From your memory files:", text);
        }
        Voice speaker = speakers.stream()
                .filter(voice -> text.startsWith(names.nameOf(voice)))
                .findFirst()
                .orElse(speakers.get(0));
        String name = names.nameOf(speaker);
        Optional<String> rest = afterSubject(text, name, people.takenForOwner(speaker), analyzer);
        boolean owners = speakers.stream().anyMatch(people::isOwner) || !people.shared();
        boolean rule = kind == Importance.Kind.RULE;
        if (!owners && (rule || (kind == Importance.Kind.FACT && new FactTraits(text).directsTheAgent()))) {
            return new Attribution(name + " says, who is not known to be the owner:", text);
        }
        return new Attribution(
                rule ? name + "'s rules:" : rest.isPresent() ? name + ":" : name + " says:", rest.orElse(text));
    }

    /** Empty unless the person alone is the subject. The reader calls an owner without a name "the user", in the chat's language. */
    private static Optional<String> afterSubject(String text, String name, boolean owner, Analyzer analyzer) {
        int end = text.startsWith(name)
                ? name.length()
                : !owner
                        ? 0
                        : analyzer.tokens(Excerpts.first(text, 30)).stream()
                                .limit(1)
                                .filter(word -> word.is(WordClass.USER) && !word.is(WordClass.OWNER))
                                .mapToInt(word -> word.range().end())
                                .sum();
        String rest = text.substring(end);
        boolean alone = end > 0
                && !rest.isBlank()
                && (rest.startsWith(" ") || (Character.isIdeographic(rest.codePointAt(0)) && !rest.startsWith("的")))
                && analyzer.tokens(Excerpts.first(rest.strip().split(" ", 2)[0], 12)).stream()
                        .limit(1)
                        .noneMatch(word -> word.is(WordClass.AND));
        return alone ? Optional.of(rest.strip()) : Optional.empty();
    }
}
