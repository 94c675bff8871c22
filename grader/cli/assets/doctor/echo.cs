Console.WriteLine("read " + Console.ReadLine());
