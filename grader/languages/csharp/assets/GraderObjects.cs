namespace GraderCalls
{
// Inside the namespace, so that a program's own `List` or `Queue` cannot hide these.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using static GraderCalls.Wire;

// Makes and uses a program's objects, as grader/languages/call/objects.hpp says.
static class Objects
{
    const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic |
        BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;

    [DllImport("libc.so.6")]
    static extern IntPtr read(int descriptor, byte[] bytes, IntPtr count);

    static void Main()
    {
        OwnClasses.AddRange(typeof(Objects).Assembly.GetTypes().Where(type =>
            !type.FullName.Contains("Grader") && !type.FullName.Contains("<") && !type.IsEnum &&
            !type.ContainsGenericParameters && !type.Name.EndsWith("Attribute")));
        var line = new byte[1 << 13];
        for (int size; (size = (int)read(0, line, (IntPtr)line.Length)) > 0;)
        {
            string reply;
            try
            {
                reply = "=" + Written(Obey(Encoding.ASCII.GetString(line, 0, size).Trim().Split(' ')));
            }
            catch (Unable reason)
            {
                reply = "?" + Written(new[] { reason.Message });
            }
            catch (TargetInvocationException wrapper)
            {
                Exception error = wrapper.InnerException;
                string report = error.GetType() + ": " + error.Message + "\n" + error.StackTrace;
                reply = "!" + Written(new object[] { Lineage(error.GetType()).Select(Name), report });
            }
            Console.Out.Flush();
            Send(reply);
        }
    }

    static string Name(MemberInfo member) { return member.Name; }

    static IEnumerable<Type> Lineage(Type type)
    {
        return type == null ? new Type[0] : new[] { type }.Concat(Lineage(type.BaseType));
    }

    static IEnumerable<MemberInfo> MembersOf(Type type)
    {
        return Lineage(type).Where(OwnClasses.Contains).SelectMany(one => one.GetMembers(Declared))
            .Where(one => !(one is ConstructorInfo) || (one.DeclaringType == type && one.Name == ".ctor"));
    }

    // What is run for a member. Null for a property's own methods, and the compiler's.
    static MethodBase CodeOf(MemberInfo member)
    {
        var property = member as PropertyInfo;
        var method = member as MethodBase;
        if (property != null)
        {
            return property.GetIndexParameters().Length == 0 ? property.GetGetMethod(true) : null;
        }
        bool isAccessor = member is MethodInfo && method.IsSpecialName &&
            !method.Name.StartsWith("op_") && method.Name != "get_Item";
        return method == null || isAccessor || method.Name.Contains("<") ||
            method.ContainsGenericParameters ? null : method;
    }

    static object Described(MemberInfo member)
    {
        MethodBase code = CodeOf(member);
        ParameterInfo[] parameters = code.GetParameters();
        string letters = (member is PropertyInfo ? "p" : member is MethodInfo ? "m" : "c") +
            (code.IsStatic ? "s" : "") + (code.IsPrivate || code.IsFamily ? "h" : "");
        return new object[] { letters, member.Name, parameters.Select(one => one.Name),
                              parameters.Count(one => !one.IsOptional), parameters.Length };
    }

    // An automatic property's field goes by the property's name.
    static Dictionary<string, FieldInfo> FieldsOf(Type type, bool wantsStatic)
    {
        var fields = new Dictionary<string, FieldInfo>();
        foreach (FieldInfo field in MembersOf(type).OfType<FieldInfo>())
        {
            string name = field.Name.TrimStart('<').Split('>')[0];
            if (field.IsStatic == wantsStatic && name != "")
            {
                fields[fields.ContainsKey(name) ? "_" + name : name] = field;
            }
        }
        return fields;
    }

    static object[] Obey(string[] line)
    {
        var words = new Queue<string>(line.Skip(1));
        var verb = (string)Read(words, typeof(string));
        if (verb == "classes")
        {
            return new object[] { OwnClasses.Select(one => new object[] {
                one.Name, Lineage(one.BaseType).Concat(one.GetInterfaces()).Select(Name),
                MembersOf(one).Where(member => CodeOf(member) != null).Select(Described)
                    .Concat(MembersOf(one).OfType<PropertyInfo>().Where(p => p.GetSetMethod() != null)
                        .Select(p => new object[] { "w", p.Name, new[] { p.Name }, 1, 1 })) }), "" };
        }
        object target = Read(words, typeof(object));
        object self = target is string ? null : target;
        Type type = self != null ? self.GetType() : OwnClasses.First(one => one.Name.Equals(target));
        if (verb == "fields")
        {
            return new object[] {
                FieldsOf(type, self == null).ToDictionary(one => one.Key, one => one.Value.GetValue(self)) };
        }
        var name = (string)Read(words, typeof(string));
        if (verb == "set")
        {
            return Set(type, self, name, words);
        }
        int count = int.Parse(line[0].Substring(1)) - 3;
        var failure = new Unable("its parameters have other types");
        foreach (MethodBase code in MembersOf(type).Where(one => one.Name == (name == "" ? ".ctor" : name))
                     .Select(CodeOf)
                     .Where(one => one != null && one.GetParameters().Length >= count &&
                                   one.GetParameters().Skip(count).All(p => p.IsOptional))
                     .OrderBy(one => one.GetParameters().Count(p => IsReal(p.ParameterType))))
        {
            try
            {
                return Invoke(code, self, count, new Queue<string>(words));
            }
            catch (Unable unfit)
            {
                failure = unfit;
            }
        }
        throw failure;
    }

    static object[] Set(Type type, object self, string name, Queue<string> words)
    {
        PropertyInfo property =
            MembersOf(type).OfType<PropertyInfo>().FirstOrDefault(one => one.Name == name && one.CanWrite);
        FieldInfo field;
        if (property != null)
        {
            property.SetValue(self, Read(words, property.PropertyType), null);
        }
        else if (FieldsOf(type, self == null).TryGetValue(name, out field) && !field.IsLiteral)
        {
            field.SetValue(self, Read(words, field.FieldType));
        }
        else
        {
            throw new Unable("`" + name + "` cannot be set");
        }
        return new object[] { null };
    }

    static object[] Invoke(MethodBase code, object self, int count, Queue<string> words)
    {
        if (code is ConstructorInfo && code.DeclaringType.IsAbstract)
        {
            throw new Unable("its class is abstract");
        }
        object[] arguments = code.GetParameters()
            .Select(p => p.Position < count ? Read(words, p.ParameterType) : p.DefaultValue)
            .ToArray();
        object result = code is ConstructorInfo
            ? ((ConstructorInfo)code).Invoke(arguments)
            : code.Invoke(self, arguments);
        return new[] { result }.Concat(arguments.Take(count)).ToArray();
    }
}
}
