namespace GraderCalls
{
// Inside the namespace, so that a program's own `List` or `File` cannot hide these.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using static GraderCalls.Wire;

// Calls one method of a program. Arguments: CLASS METHOD (CLASS FIELD)...
static class Harness
{
    const BindingFlags AnyMember = BindingFlags.Public | BindingFlags.NonPublic |
        BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;

    static object[] lastArguments;

    static void Main(string[] names)
    {
        Send("ready");
        foreach (string line in File.ReadAllLines("../grader/calls.txt"))
        {
            try
            {
                Send("=" + Written(CallAnyOverload(names, line.Split(' '))));
                if (Environment.GetEnvironmentVariable("GRADER_WATCH") != null)
                {
                    Send("=" + Written(lastArguments));
                }
            }
            catch (Unable reason)
            {
                Send("?" + Written(reason.Message));
            }
        }
    }

    // A local function has become a method, so its class may not be the one named.
    static IEnumerable<MemberInfo> Members(string owner, string name)
    {
        return typeof(Harness).Assembly.GetTypes()
            .Where(type => type.Namespace != "GraderCalls")
            .OrderBy(type => type.Name != owner)
            .SelectMany(type => type.GetMember(name, AnyMember));
    }

    static object CallAnyOverload(string[] names, string[] line)
    {
        var failure = new Unable("it is not a plain method");
        int count = int.Parse(line[0].Substring(1));
        foreach (MethodInfo method in Members(names[0], names[1]).OfType<MethodInfo>()
                     .Where(one => !one.ContainsGenericParameters &&
                                   one.GetParameters().Length >= count &&
                                   one.GetParameters().Skip(count).All(p => p.IsOptional))
                     .OrderBy(one => one.GetParameters().Count(p => IsReal(p.ParameterType))))
        {
            try
            {
                return Call(method, count, names, new Queue<string>(line.Skip(1)));
            }
            catch (Unable unfit)
            {
                failure = unfit;
            }
        }
        throw failure;
    }

    static object Call(MethodInfo method, int count, string[] names, Queue<string> words)
    {
        object[] arguments = method.GetParameters()
            .Select(p => p.Position < count ? Read(words, p.ParameterType) : p.DefaultValue)
            .ToArray();
        object instance = method.IsStatic ? null : Made(method.DeclaringType);
        words.Dequeue();
        for (int at = 2; at < names.Length; at += 2)
        {
            FieldInfo field = Members(names[at], names[at + 1]).OfType<FieldInfo>().FirstOrDefault();
            if (field == null || field.IsLiteral ||
                !(field.IsStatic || field.DeclaringType.IsInstanceOfType(instance)))
            {
                throw new Unable("`" + names[at + 1] + "` cannot be set");
            }
            // Else its initialiser could run later, and undo the setting.
            System.Runtime.CompilerServices.RuntimeHelpers.RunClassConstructor(
                field.DeclaringType.TypeHandle);
            field.SetValue(instance, Read(words, field.FieldType));
        }
        lastArguments = arguments;
        return method.Invoke(instance, arguments);
    }

    static object Made(Type type)
    {
        try
        {
            return Activator.CreateInstance(type, true);
        }
        catch (MemberAccessException)
        {
            throw new Unable("making a `" + type.Name + "` needs more than its name");
        }
    }
}
}
