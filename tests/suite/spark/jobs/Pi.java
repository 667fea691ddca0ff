import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;

/** Estimates pi on the executors, and shows a property as the driver received it. */
public class Pi {
    private static final int SIDE = 200;

    public static void main(String[] arguments) {
        try (var spark = new JavaSparkContext()) {
            long inside = spark.parallelize(IntStream.range(0, SIDE * SIDE).boxed().toList(), 2)
                .filter(point -> Math.hypot(point / SIDE + 0.5, point % SIDE + 0.5) < SIDE)
                .count();
            System.out.printf("Pi is roughly %.2f%n", 4.0 * inside / (SIDE * SIDE));
            System.out.printf("The note is <%s>%n", spark.getConf().get("spark.example.note"));
        }
    }
}
