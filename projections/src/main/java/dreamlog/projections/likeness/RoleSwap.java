package dreamlog.projections.likeness;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Tells "Callum owes Jodie" against "Jodie owes Callum" from a harmless reordering. The shared words
 * are cut into blocks that run alike in both texts. Moving a block is harmless; two like blocks
 * that change places around a fixed middle have exchanged their roles.
 */
final class RoleSwap {
    private static final int MAX_BLOCKS = 40;

    /** Indexes into the two texts' terms, ends included. */
    private record Block(int startA, int endA, int startB, int endB) {}

    private RoleSwap() {}

    static boolean between(Wording a, Wording b) {
        if (a.has(WordRole.PASSIVE) && !b.has(WordRole.PASSIVE) && doerStaysLast(a, b)) {
            return true;
        }
        if (casesExchanged(a, b)) {
            return true;
        }
        List<Block> blocks = blocks(a, b);
        if (blocks.size() > MAX_BLOCKS) {
            return false;
        }
        for (int i = 0; i < blocks.size(); i++) {
            for (int j = i + 1; j < blocks.size(); j++) {
                Block x = blocks.get(i);
                Block y = blocks.get(j);
                if (y.endB() < x.startB()
                        && alike(a, b, x, y)
                        && (j == i + 1 ? sameLink(a, b, x, y) : sameMiddle(blocks, i, j) && !keepsRoles(a, b, x, y))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** "Noor is taught by Ilya" against "Noor teaches Ilya". */
    private static boolean doerStaysLast(Wording passive, Wording active) {
        for (int i = 1; i + 1 < passive.terms.size(); i++) {
            Term doer = passive.terms.get(i + 1);
            if (passive.terms.get(i).is(WordRole.PASSIVE) && doer.kind() == Term.Kind.NAME) {
                return passive.terms.get(0).capitalised()
                        && active.has(doer.key())
                        && active.terms.get(0).key().equals(passive.terms.get(0).key())
                        && passive.terms.get(0).content();
            }
        }
        return false;
    }

    /** Two names change their endings and nothing else does: "Оля ждёт Петю", "Олю ждёт Петя". */
    private static boolean casesExchanged(Wording a, Wording b) {
        if (a.terms.size() != b.terms.size()) {
            return false;
        }
        int names = 0;
        for (Term term : a.terms) {
            String written = term.range().of(a.text());
            if (!Wording.any(b.terms, other -> other.range().of(b.text()).equalsIgnoreCase(written))) {
                if (!term.capitalised()
                        || !b.has(term.key())
                        || Character.UnicodeScript.of(written.charAt(0)) != Character.UnicodeScript.CYRILLIC) {
                    return false;
                }
                names++;
            }
        }
        return names == 2;
    }

    private static boolean alike(Wording a, Wording b, Block x, Block y) {
        Term first = a.terms.get(x.startA());
        Term second = a.terms.get(y.startA());
        return first.number() == second.number()
                && !partsOfOneDate(a, x.startA(), y.startA())
                && !partsOfOneDate(b, x.startB(), y.startB())
                && (first.capitalised() && b.terms.get(x.startB()).capitalised())
                        == (second.capitalised() && b.terms.get(y.startB()).capitalised());
    }

    /** A passive reverses the order by itself, and Russian marks roles by endings, not by order. */
    private static boolean keepsRoles(Wording a, Wording b, Block x, Block y) {
        boolean oneStatement = !Wording.any(
                a.terms.subList(x.startA(), y.startA()),
                term -> term.is(WordRole.AND)
                        || term.clause() != a.terms.get(y.startA()).clause());
        return a.has(WordRole.PASSIVE) != b.has(WordRole.PASSIVE)
                || (oneStatement && sameCase(a, b, x) && sameCase(a, b, y));
    }

    private static boolean partsOfOneDate(Wording text, int x, int y) {
        return text.terms.get(x).range().equals(text.terms.get(y).range());
    }

    private static boolean sameCase(Wording a, Wording b, Block block) {
        String written = a.terms.get(block.startA()).range().of(a.text());
        return Character.UnicodeScript.of(written.charAt(0)) == Character.UnicodeScript.CYRILLIC
                && written.equalsIgnoreCase(b.terms.get(block.startB()).range().of(b.text()));
    }

    private static boolean sameMiddle(List<Block> blocks, int i, int j) {
        for (Block middle : blocks.subList(i + 1, j)) {
            if (middle.startB() < blocks.get(j).endB()
                    || middle.endB() > blocks.get(i).startB()) {
                return false;
            }
        }
        return true;
    }

    private static boolean sameLink(Wording a, Wording b, Block x, Block y) {
        List<Term> linkA = a.terms.subList(x.endA() + 1, y.startA());
        List<Term> linkB = b.terms.subList(y.endB() + 1, x.startB());
        // "The vet is Dr Amin" says the same from either end.
        boolean wholeText =
                !Wording.any(a.terms.subList(0, x.startA()), Term::content) && y.endA() == a.terms.size() - 1;
        return !linkA.isEmpty()
                && !wholeText
                && !Wording.any(linkA, term -> term.is(WordRole.AND))
                && linkA.stream()
                        .map(Term::key)
                        .toList()
                        .equals(linkB.stream().map(Term::key).toList());
    }

    private static List<Block> blocks(Wording a, Wording b) {
        List<Integer> inA = sharedPositions(a, b);
        List<Integer> inB = sharedPositions(b, a);
        boolean[] used = new boolean[inB.size()];
        List<Block> blocks = new ArrayList<>();
        for (int i = 0; i < inA.size(); ) {
            int best = 0;
            int bestLength = 0;
            for (int j = 0; j < inB.size(); j++) {
                int length = 0;
                while (i + length < inA.size()
                        && j + length < inB.size()
                        && !used[j + length]
                        && a.terms
                                .get(inA.get(i + length))
                                .key()
                                .equals(b.terms.get(inB.get(j + length)).key())) {
                    length++;
                }
                if (length > bestLength) {
                    best = j;
                    bestLength = length;
                }
            }
            if (bestLength > 0) {
                Arrays.fill(used, best, best + bestLength, true);
                blocks.add(new Block(
                        inA.get(i), inA.get(i + bestLength - 1), inB.get(best), inB.get(best + bestLength - 1)));
            }
            i += Math.max(1, bestLength);
        }
        return blocks;
    }

    private static List<Integer> sharedPositions(Wording text, Wording other) {
        List<Integer> positions = new ArrayList<>();
        for (int i = 0; i < text.terms.size(); i++) {
            if (text.terms.get(i).content() && other.has(text.terms.get(i).key())) {
                positions.add(i);
            }
        }
        return positions;
    }
}
