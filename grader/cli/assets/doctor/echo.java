class Echo {
    public static void main(String[] arguments) {
        System.out.println("read " + new java.util.Scanner(System.in).next());
    }
}
