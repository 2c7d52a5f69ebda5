import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0001_initial"),
    ]

    operations = [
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
            model_name="revelation",
            index=models.Index(fields=["student", "at"], name="lately_revealed"),
        ),
    ]
