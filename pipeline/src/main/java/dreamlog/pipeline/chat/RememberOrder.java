package dreamlog.pipeline.chat;

import dreamlog.events.BadUsage;
import dreamlog.pipeline.commands.Requests;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.naming.ThirdPerson;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ChatText;
import dreamlog.projections.views.Known;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** {@code /dream remember}: a new text, or words that name a known fact. */
record RememberOrder(View view, Requests requests, boolean byTool) {
    /** More words than this name a fact only if they stand in it as they were typed. */
    private static final int FEW_WORDS = 2;

    Supplier<List<String>> reply(String typed) {
        if (!view.rights.owner() && !view.counts()) {
            return saying(view.asker.group() ? "ignored" : "ignored.private");
        }
        Analyzer analyzer = new Analyzer(view.context.settings().words());
        String text = requests.inTheAskersName(ThirdPerson.withoutOpener(analyzer, view.spelledOut(typed)));
        List<Known> named = text.isEmpty() ? List.of() : named(analyzer, text);
        if (named.size() > 1) {
            return () -> view.choices(named);
        }
        if (named.isEmpty() && analyzer.tokens(text).size() < 2) {
            return saying("usage.remember");
        }
        if (named.size() == 1 && named.get(0).entry() != null) {
            return saying("remember.already", ChatText.claim(named.get(0).text(), View.LINE));
        }
        Proposal request;
        try {
            request = named.isEmpty() ? requests.remember(text) : requests.remember(named.get(0));
        } catch (BadUsage e) {
            return saying("unfit");
        }
        // An offer shows a member's words to the owner, so the member is asked first.
        boolean offers =
                !named.isEmpty() && !view.rights.owner() && request.terms().confidential();
        return byTool || offers
                ? () -> view.ask(List.of(request), 1)
                : new Replies(view, false).answer(request.number(), Word.YES);
    }

    private Supplier<List<String>> saying(String key, Object... values) {
        return () -> List.of(view.say(key, values));
    }

    private List<Known> named(Analyzer analyzer, String text) {
        List<String> typed = keys(analyzer, text);
        List<Known> found = view.knowledge().matching(text);
        List<Known> same = found.stream()
                .filter(known -> keys(analyzer, known.text()).equals(typed))
                .limit(1)
                .toList();
        // "Noor swims" and "no emojis" say something, where "pottery studio" only names it.
        boolean label = typed.size() <= FEW_WORDS
                && analyzer.tokens(text).stream().allMatch(Token::isContent)
                && !text.startsWith(view.name());
        return !same.isEmpty()
                ? same
                : found.stream()
                        .filter(known -> !known.doubted()
                                && (label
                                        || (Character.isLowerCase(text.codePointAt(0))
                                                && Collections.indexOfSubList(keys(analyzer, known.text()), typed)
                                                        >= 0)))
                        .toList();
    }

    private static List<String> keys(Analyzer analyzer, String text) {
        return analyzer.tokens(text).stream().map(Token::folded).toList();
    }
}
