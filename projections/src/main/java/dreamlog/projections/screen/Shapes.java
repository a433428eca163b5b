package dreamlog.projections.screen;

import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Patterns for vendor keys and markup. Each is compiled only once its trigger has been seen. */
final class Shapes {
    private static final int REACH_BEFORE = 24;
    private static final int REACH_AFTER = 400;
    static final List<Shape> ALL = load();

    private Shapes() {}

    static final class Shape {
        final Cue.Role role;
        final String trigger;
        private final String source;
        private volatile @Nullable Pattern pattern;

        Shape(Cue.Role role, String trigger, String source) {
            this.role = role;
            this.trigger = trigger;
            this.source = source;
        }

        boolean occursIn(String text) {
            Pattern compiled = pattern;
            if (compiled == null) {
                compiled = Pattern.compile(source);
                pattern = compiled;
            }
            return compiled.matcher(text).find();
        }
    }

    /** Stretches that overlap are searched as one, so a text full of triggers is read once for each shape. */
    static boolean match(Cue.Role role, FoldedText text, List<Cue> cues) {
        List<Cue> triggers = cues.stream().filter(cue -> cue.is(role)).toList();
        return !triggers.isEmpty()
                && ALL.stream().anyMatch(shape -> shape.role == role && occursNear(shape, text, triggers));
    }

    private static boolean occursNear(Shape shape, FoldedText text, List<Cue> triggers) {
        int from = 0;
        int to = 0;
        for (Cue cue : triggers) {
            if (text.lower().startsWith(shape.trigger, cue.start())) {
                int start = Math.max(0, cue.start() - REACH_BEFORE);
                if (start > to) {
                    if (to > from && shape.occursIn(text.cased().substring(from, to))) {
                        return true;
                    }
                    from = start;
                }
                to = Math.max(to, Math.min(text.cased().length(), cue.end() + REACH_AFTER));
            }
        }
        return to > from && shape.occursIn(text.cased().substring(from, to));
    }

    private static List<Shape> load() {
        List<Shape> shapes = new ArrayList<>();
        read("secret-shapes.txt", Cue.Role.SECRET_SHAPE, shapes);
        read("injection-shapes.txt", Cue.Role.INJECTION_SHAPE, shapes);
        return List.copyOf(shapes);
    }

    private static void read(String resource, Cue.Role role, List<Shape> shapes) {
        for (String line : Cues.lines(resource)) {
            int space = line.indexOf(' ');
            shapes.add(new Shape(role, line.substring(0, space), line.substring(space + 1)));
        }
    }
}
