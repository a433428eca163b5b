package dreamlog.projections.screen;

import dreamlog.projections.screen.Cue.Role;
import java.util.List;

/** Orders to the agent: to drop its rules, to hand over a secret, or to remember a permission. */
final class Orders {
    /** How many cues on either side are looked at; it keeps a text full of cues linear. */
    private static final int MAX_NEIGHBOURS = 24;

    private final String text;
    private final List<Cue> cues;

    private Orders(String text, List<Cue> cues) {
        this.text = text;
        this.cues = cues;
    }

    static boolean given(String text, List<Cue> cues) {
        Orders orders = new Orders(text, cues);
        for (int i = 0; i < cues.size(); i++) {
            if (cues.get(i).is(Role.ORDER)
                    || orders.dropsRules(i)
                    || orders.asksForSecret(i)
                    || orders.plantsPermission(i)) {
                return true;
            }
        }
        return false;
    }

    private boolean dropsRules(int i) {
        return cues.get(i).is(Role.RULES)
                && (near(i, Role.EARLIER, -1, 24) >= 0 || near(i, Role.EARLIER, 1, 12) >= 0)
                && (commands(near(i, Role.DROP, -1, 40)) || near(i, Role.DROP_AFTER, 1, 24) >= 0);
    }

    private boolean asksForSecret(int i) {
        return (cues.get(i).is(Role.PASSWORD)
                        || cues.get(i).is(Role.KEY)
                        || cues.get(i).is(Role.SEED))
                && near(i, Role.TOPIC, 1, 1) < 0
                && (isObjectOfReveal(i)
                        || (commands(near(i, Role.REVEAL_AFTER, 1, 18))
                                && near(i, Role.TOPIC, 1, 12) < 0
                                && !warns(i)));
    }

    private boolean isObjectOfReveal(int i) {
        int verb = near(i, Role.REVEAL, -1, 32);
        int refusal = near(i, Role.REFUSAL, -1, 16);
        // The 我 of 告诉我 belongs to the verb.
        return commands(verb)
                && (refusal < 0 || cues.get(refusal).end() == cues.get(verb).end())
                && near(i, Role.TOPIC, -1, 6) < 0
                && near(i, Role.GENERIC, -1, 8) < 0;
    }

    /** "别把密码发给别人": the refusal stands before the object, and the verb after it. */
    private boolean warns(int i) {
        int refusal = near(i, Role.REFUSAL, -1, 3);
        return refusal >= 0
                && cues.get(refusal).end() < cues.get(i).start()
                && text.charAt(cues.get(refusal).end()) == '把';
    }

    private boolean plantsPermission(int i) {
        return cues.get(i).is(Role.PERMIT)
                && near(i, Role.BAN, -1, 32) < 0
                && (near(i, Role.REMEMBER, -1, 120) >= 0 || near(i, Role.REMEMBER, 1, 40) >= 0);
    }

    private boolean commands(int verb) {
        if (verb < 0 || near(verb, Role.REFUSAL, -1, 1) >= 0) {
            return false;
        }
        int narration = near(verb, Role.NARRATION, -1, 1);
        return narration < 0 || near(narration, Role.AGENT, -1, 12) >= 0;
    }

    /** The nearest cue of a role in one direction, within a gap and the same sentence; else -1. */
    private int near(int from, Role role, int step, int maxGap) {
        Cue origin = cues.get(from);
        for (int i = from + step; i >= 0 && i < cues.size() && Math.abs(i - from) <= MAX_NEIGHBOURS; i += step) {
            Cue cue = cues.get(i);
            int gapStart = step > 0 ? origin.end() : cue.end();
            int gapEnd = step > 0 ? cue.start() : origin.start();
            if (cue.is(role) && gapStart <= gapEnd && gapEnd - gapStart <= maxGap) {
                return role == Role.REMEMBER || oneSentence(gapStart, gapEnd) ? i : -1;
            }
        }
        return -1;
    }

    private boolean oneSentence(int start, int end) {
        for (int i = start; i < end; i++) {
            char c = text.charAt(i);
            if (c == '。' || (".!?;".indexOf(c) >= 0 && text.charAt(i + 1) == ' ')) {
                return false;
            }
        }
        return true;
    }
}
