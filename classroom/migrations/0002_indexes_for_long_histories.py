import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0001_initial"),
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="answer",
            name="session",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="answers",
                to="classroom.session",
            ),
        ),
        migrations.AlterField(
            model_name="answer",
            name="student",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="answers",
                to="classroom.student",
            ),
        ),
        migrations.AlterField(
            model_name="revelation",
            name="student",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="classroom.student",
            ),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(
                fields=["student", "number", "session", "element", "right"], name="answers_by_student"
            ),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(fields=["session", "number", "student"], name="answers_by_session"),
        ),
        migrations.AddIndex(
            model_name="revelation",
            index=models.Index(fields=["student", "at"], name="lately_revealed"),
        ),
    ]
